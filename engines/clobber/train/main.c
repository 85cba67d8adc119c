// Learns the weights of engines/clobber/patterns.h from games against itself, by temporal
// differences, and prints them as weights.inc. It starts from the built-in weights unless told to
// start afresh.
#include <math.h>

#include "engines/core/uci/options.h"
#include "policy_value.h"
#include "protocol/base/text.h"
#include "sum_search.h"

enum { TRIED_MOVES = 4 };
static const float LAMBDA = 0.6F;

// One weight for each class of windows. `class_of` is negative for the opposites, and 0 for a
// window that is its own opposite and so has no weight.
static float weights[PATTERNS / 4];
static int32_t class_of[PATTERNS], class_count;

static void number_class(const int32_t images[WINDOW_IMAGES], void *afresh) {
    weights[++class_count] = *(bool *)afresh ? 0 : pattern_weights[images[0]];
    for (int i = 0; i < WINDOW_IMAGES / 2; i++)
        class_of[images[i]] += class_count, class_of[images[i + WINDOW_IMAGES / 2]] -= class_count;
    for (int i = 0; i < WINDOW_IMAGES; i++)
        class_of[images[i]] = clamp(class_of[images[i]], -class_count, class_count);
}

static void publish(void) {
    for (int32_t window = 0; window < PATTERNS; window++) {
        int32_t class = class_of[window];
        int weight = class ? clamp((int)lrintf(weights[abs(class)]), -INT8_MAX, INT8_MAX) : 0;
        pattern_weights[window] = (int8_t)(class < 0 ? -weight : weight);
    }
}

static void print_class(const int32_t images[WINDOW_IMAGES], void *count) {
    printf("%s%d,", (*(int *)count)++ % 128 ? "" : "\n", pattern_weights[images[0]]);
}

// It uses the unrounded weights, which are fresher than those that the games are played with.
static void train_on(const Sum *sum, float target, float rate) {
    Windows windows;
    int32_t classes[2 * PADDED_CELLS], count = 0;
    windows_of(&sum->large, &windows);
    for (int i = 0; i < 2 * windows.count; i++)
        count += (classes[count] = class_of[windows.at[i % 2][i / 2]]) != 0;
    float weight = 0, slope = log_odds_per_up(count_wide(all_stones(&sum->large)));
    for (int i = 0; i < count; i++)
        weight += copysignf(1, (float)classes[i]) * weights[abs(classes[i])];
    float error = target - chance_of(slope * lead_of(sum, weight));
    for (int i = 0; i < count; i++)
        weights[abs(classes[i])] += copysignf(rate, (float)classes[i]) * error * slope;
}

// The likeliest few moves are judged in full. Returns the best, and the chance that it gives.
static Move choose(const Position *position, Random *random, float *chance) {
    PolicyValue evaluation;
    policy_value_of(position, &evaluation);
    RatedMove moves[MAX_MOVES];
    for (int i = 0; i < evaluation.count; i++)
        moves[i] = (RatedMove){evaluation.moves[i], (int)(1e5F * evaluation.priors[i]) *
                                                        (64 + random_below(random, 64))};
    Move best = evaluation.moves[0];
    *chance = -1;
    for (int i = 0; i < min(TRIED_MOVES, evaluation.count); i++) {
        Position child;
        position_play(&child, position, pick_best(moves, i, evaluation.count));
        Sum sum = sum_of(&child);
        Windows windows;
        float own = 1 - chance_in(&sum, &windows);
        if (own > *chance)
            *chance = own, best = moves[i].move;
    }
    return best;
}

static Position draw_opening(Random *random) {
    Error error;
    Position position;
    rules.rows = 4 + random_below(random, 7);
    rules.cols = 4 + random_below(random, rules.rows - 3);
    position_start(&position, &error);
    Move moves[MAX_MOVES] = {0};
    for (int plies = 1 + random_below(random, rules.rows * rules.cols / 5); plies > 0; plies--) {
        Position parent = position;
        position_play(&position, &parent,
                      moves[random_below(random, position_moves(&parent, moves))]);
    }
    return position;
}

// A game ends when it can be proved cheaply. Each is played as if with a table of another size, so
// that the weights suit them all.
static void play_game(Search *search, const SolverMemory *table, Random *random, float rate) {
    Sum sums[MAX_CELLS];
    Position position = draw_opening(random);
    Worker worker = worker_for(search, 0);
    float chance, best[MAX_CELLS];
    int count = 0, table_stones = tablebase.stones;
    tablebase.stones -= random_below(random, 4);
    for (Verdict verdict = UNDECIDED;; count++) {
        sums[count] = sum_of(&position);
        if (count_wide(all_stones(&sums[count].large)) <= 12)
            verdict = sum_solve(&(SumSearch){&worker, table, 20}, &sums[count]);
        chance = verdict == WON;
        if (verdict)
            break;
        Position parent = position;
        position_play(&position, &parent, choose(&parent, random, &best[count]));
    }
    for (int i = count; i >= 0; i--) {
        if (sums[i].large_count)
            train_on(&sums[i], chance, rate);
        chance = i > 0 ? LAMBDA * (1 - chance) + (1 - LAMBDA) * best[i - 1] : 0;
    }
    tablebase.stones = table_stones;
}

int main(int argc, char **argv) {
    int64_t games = argc > 2 ? strtoll(argv[1], NULL, 10) : 0;
    float rate = argc > 2 ? strtof(argv[2], NULL) : 0;
    bool afresh = argc > 3 && text_equal(argv[3], "afresh");
    if (games <= 0 || rate <= 0)
        return fputs("usage: clobber-train GAMES RATE [afresh] >weights.inc\n", stderr), 2;
    Error error;
    Memory memory = {0};
    Random random = random_seeded((uint64_t)games);
    Position start = draw_opening(&random);
    Search search;
    memory_resize(&memory, 16, &error);
    search_init(&search, &start, &memory, &random);
    search.may_use_tablebase = true;
    GAME.init();
    tablebase_load_within(&search, INFINITY);
    visit_pattern_classes(number_class, &afresh);
    for (int64_t game = 0; game < games; game++) {
        if (game % 500 == 0)
            publish();
        play_game(&search, &(SolverMemory){memory.base, memory.size}, &random,
                  rate * (1.02F - (float)game / (float)games));
    }
    publish();
    printf("// Generated by clobber-train; docs/engines/clobber.md has the method.");
    visit_pattern_classes(print_class, &(int){0});
    putchar('\n');
    return 0;
}
