// Games of the net against itself. A move is chosen by sequential halving among a few candidates
// drawn from the priors, which improves on them even with very few nodes (Danihelka et al., 2022).
#include <fcntl.h>
#include <math.h>
#include <unistd.h>

#include "engines/core/mcts/mcts.h"
#include "train.h"

enum { CANDIDATES = 8 };

// How far a move's result outweighs its prior, in log-odds for log-odds.
static const float TRUST = 3.5F;

typedef struct {
    TreeNode *node;
    float luck, merit;
} Candidate;

static float log_odds(float chance) {
    return logf((chance + 0.01F) / (1.01F - chance));
}

// A move's prior, corrected by its results. `usual` stands in for those that it lacks.
static float improved(const TreeNode *node, float usual) {
    float visits = node->proof ? 100 : (float)node->visits;
    float gain =
        visits > 0 ? (log_odds(win_rate(node)) - log_odds(usual)) * visits / (visits + 0.5F) : 0;
    return 0.9F * logf(node->prior) + TRUST * gain;
}

// The mover's chance, if moves were picked by their priors among those tried.
static float usual_chance(const Tree *tree) {
    float sum = 0, weight = 0;
    FOR_EACH_CHILD (child, tree, tree->nodes)
        if (child->visits || child->proof)
            sum += child->prior * win_rate(child), weight += child->prior;
    return weight > 0 ? sum / weight : 0.5F;
}

static int by_merit(const void *a, const void *b) {
    float first = ((const Candidate *)a)->merit, second = ((const Candidate *)b)->merit;
    return (first < second) - (first > second);
}

static void rank(const Tree *tree, Candidate *candidates, int count, float luck) {
    float usual = usual_chance(tree);
    for (int i = 0; i < count; i++)
        candidates[i].merit = improved(candidates[i].node, usual) + luck * candidates[i].luck;
    qsort(candidates, (size_t)count, sizeof *candidates, by_merit);
}

static void set_targets(const Tree *tree, Candidate *candidates, int count, Sample *sample) {
    rank(tree, candidates, count, 0);
    count = min(count, TARGET_MOVES);
    for (int i = 0; i < count; i++) {
        sample->moves[i] = candidates[i].node->move;
        sample->shares[i] = candidates[i].merit;
    }
    softmax(sample->shares, count);
    float sum = 0, weight = 1e-9F;
    for (int i = 0; i < count; i++) {
        const TreeNode *node = candidates[i].node;
        float share = sample->shares[i] * (node->proof ? 100 : (float)node->visits);
        sum += share > 0 ? share * win_rate(node) : 0, weight += share;
    }
    sample->chance = sum / weight;
}

// Returns the move to play, and sets `chance` to the mover's after it.
static Move think(const Position *position, Memory *memory, Random *random, int effort,
                  Sample *sample, float *chance) {
    Search search;
    search_init(&search, position, memory, random);
    Worker worker = worker_for(&search, 0);
    Tree *tree = mcts_set_root(&search);
    Candidate candidates[MAX_MOVES];
    int count = 0;
    FOR_EACH_CHILD (child, tree, tree->nodes)
        candidates[count++] = (Candidate){child, -logf(-logf(random_fraction(random)))};
    rank(tree, candidates, count, 1.5F);
    for (int width = CANDIDATES; width > 1; width /= 2) {
        for (int i = 0; i < min(width, count); i++)
            for (int visit = 0; visit < effort * CANDIDATES / width && !candidates[i].node->proof;
                 visit++)
                mcts_simulate(tree, &worker, candidates[i].node, false);
        rank(tree, candidates, min(width, count), width > 2 ? 0.7F : 0.4F);
    }
    const TreeNode *chosen = candidates[0].node;
    *chance = win_rate(chosen);
    *sample = (Sample){.size = position->size, .side = position->side};
    for (int side = BLACK; side <= WHITE; side++)
        memcpy(sample->rows[side], tiles_of(position, side).row + 1, sizeof sample->rows[side]);
    set_targets(tree, candidates, count, sample);
    return chosen->move;
}

// Small boards teach the basics cheaply. Later, half of the games are on 11x11.
static int draw_size(int64_t samples, Random *random) {
    static const int SIZES[] = {11, 11, 11, 11, 11, 11, 11, 11, 11, 11,
                                9,  9,  10, 8,  8,  7,  7,  6,  12, 13};
    int largest = 6 + (int)sqrt((double)samples / 14000),
        size = SIZES[random_below(random, COUNT(SIZES))];
    if (random_below(random, 150) == 0)
        size = 14 + random_below(random, MAX_SIZE - 13);
    return size <= largest || largest >= 13 ? size : largest - random_below(random, 2);
}

// A few random stones, drawn again and again if they leave one side far ahead.
static Position draw_opening(int size, Random *random) {
    for (;;) {
        Position position;
        position_clear(&position, size);
        int stones = random_below(random, 4) ? 1 + random_below(random, 3)
                                             : random_below(random, 2 * size - 2);
        for (Move moves[MAX_MOVES] = {0}; stones > 0; stones--) {
            Position parent = position;
            position_play(&position, &parent,
                          moves[random_below(random, position_moves(&parent, moves))]);
        }
        PolicyValue evaluation;
        net_evaluate(&position, &evaluation);
        float evenness = 4 * evaluation.chance * (1 - evaluation.chance);
        if (random_fraction(random) < 0.02F + evenness * evenness)
            return position;
    }
}

// Most games stop once both sides agree on the winner; the rest teach how to finish.
static int play_game(int size, Memory *memory, Random *random, int effort, Sample *samples) {
    Position position = draw_opening(size, random);
    bool to_the_end = random_below(random, 8) == 0;
    float played[MAX_CELLS];
    int count = 0, agreed = 0;
    while (position.result == RESULT_NONE && (to_the_end || agreed < 4)) {
        Position parent = position;
        Move move = think(&parent, memory, random, agreed >= 4 ? 1 : effort, &samples[count],
                          &played[count]);
        position_play(&position, &parent, move);
        agreed = fabsf(samples[count++].chance - 0.5F) > 0.46F ? agreed + 1 : 0;
    }
    // Each chance leans on what later searches found, less the cost of moves played to explore.
    float later = count > 0 ? played[count - 1] : 0;
    for (int i = count - 1; i >= 0; i--) {
        samples[i].chance = fminf(fmaxf(samples[i].chance + 0.85F * (later - played[i]), 0), 1);
        later = 1 - samples[i].chance;
    }
    return count;
}

// Games of a net that is out of date teach less.
static void wait_for_learner(int64_t stored) {
    int64_t learnt = 0;
    while (!file_read("learnt", &learnt, sizeof learnt) || stored > learnt + learnt / 30 + 4000)
        usleep(200000);
}

void self_play(int64_t samples, int effort) {
    static Parameters parameters;
    static Sample game[MAX_CELLS];
    Memory memory = {0};
    Error error;
    memory_resize(&memory, 16, &error);
    Random random = random_seeded((uint64_t)getpid() << 32 ^ (uint64_t)samples_stored());
    int out = open("samples", O_WRONLY | O_APPEND | O_CREAT, 0666);
    for (int64_t stored, games = 0; out >= 0 && (stored = samples_stored()) < samples; games++) {
        if (games % 8 == 0) {
            wait_for_learner(stored);
            file_read("net", &parameters, sizeof parameters);
            net_load(&parameters);
        }
        int count = play_game(draw_size(stored, &random), &memory, &random, effort, game);
        if (write(out, game, (size_t)count * sizeof *game) < 0)
            break;
    }
    if (samples_stored() < samples)
        perror("hex-train: samples");
    memory_release(&memory);
}
