// The proofs that Clobber's move ordering learns from.
#include <math.h>

#include "engines/core/train/ordering/trial.h"
#include "sum_search.h"

enum { BRANCHES = 6 };

const int PROOF_HEIGHTS[] = {5, 7, 9, 11, 13};

// A move has four features more than stones, and they must fit in a TriedMove.
static const struct {
    int rows, cols;
} BOARDS[] = {{6, 5}, {6, 5}, {6, 6}, {6, 6}, {4, 7}, {4, 9}, {3, 12}, {2, 18}, {5, 7}};

// Mostly the usual table, and sometimes a smaller one or none.
static const int TABLE_SIZES[] = {256, 256, 256, 3, 0};

// A pattern without its corners, or a weight without its star.
int coarse_feature(int feature) {
    for (int pattern = 0; feature < PATTERN_FEATURES && pattern < PATTERN_CODES; pattern++)
        if (pattern / 81 % 3 != 0 && pattern_feature[pattern] == feature)
            return pattern_feature[pattern / 3 % 3 * 3 + pattern / 27 % 27 * 27 +
                                   pattern / 2187 % 3 * 2187];
    return feature < FIRST_HEIGHT ? feature - (feature - FIRST_WEIGHT) % STARS : feature;
}

static int height_of(const Sum *sum) {
    return count_wide(all_stones(&sum->large)) - tablebase.stones;
}

// Each move gets an empty transposition table, so that its cost is measured alone.
static TriedMove try_move(Search *search, const Sum *child, int height) {
    Worker worker = worker_for(search, 0);
    SolverMemory table = {search->memory->base, (size_t)256 << clamp(height, 0, 12)};
    SumSearch state = {&worker, &table, MOST_NODES};
    memset(table.base, 0, table.size);
    TriedMove move = {.wins = sum_solve(&state, child) == LOST};
    move.nodes = (int)(MOST_NODES - state.budget + 1);
    move.count = sum_features(child, move.features);
    return move;
}

static void run_trial(Search *search, const Sum *sum, Trials *trials) {
    Sum children[sum_count_options(sum) + 1];
    int listed = sum_options(sum, children);
    if (listed == 0 || sum_verdict(&children[listed - 1]) == LOST)
        return;
    TriedMove moves[MOST_TRIED];
    int open = 0;
    for (int i = 0; i < listed && open < MOST_TRIED; i++)
        if (!sum_verdict(&children[i])) {
            moves[open] = try_move(search, &children[i], height_of(sum));
            children[open++] = children[i];
        }
    FOR_EACH_BIT (i, trials_add(trials, moves, open, BRANCHES))
        run_trial(search, &children[i], trials);
}

static void play(Sum *sum, int noise, Random *random) {
    Sum children[sum_count_options(sum) + 1];
    int count = sum_options(sum, children), best = 0, most = INT32_MIN;
    for (int i = 0; i < count; i++) {
        int rating = random_below(random, noise) + rate_child(&children[i]);
        best = rating > most ? i : best;
        most = max(most, rating);
    }
    *sum = children[best];
}

// Until the proof starts, one side plays by the ordering so far, and the other nearly at random.
void run_proofs(Search *search, int height, Trials *trials) {
    Random *random = search->random;
    int board = random_below(random, COUNT(BOARDS));
    rules.rows = BOARDS[board].rows;
    rules.cols = BOARDS[board].cols;
    tablebase_megabytes =
        min(TABLE_SIZES[random_below(random, COUNT(TABLE_SIZES))], trials->most_megabytes);
    tablebase_load(search, INFINITY);
    Position start;
    position_start(&start, &(Error){0});
    Sum sum = sum_of(&start);
    for (bool is_careful = random_below(random, 2); height_of(&sum) > height;
         is_careful = !is_careful)
        play(&sum, (is_careful ? 2 : 8) * ORDERING_UNIT, random);
    run_trial(search, &sum, trials);
}
