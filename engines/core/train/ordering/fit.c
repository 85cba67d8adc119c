#include "engines/core/train/ordering/fit.h"

#include <math.h>

static const float RATE = 0.001F, COARSE_RATE = 0.3F;

typedef float Sums[ORDERING_WIDTH];

static Sums fine[ORDERING_FEATURES], coarse[ORDERING_FEATURES];
static int coarse_of[ORDERING_FEATURES];

// As ordering_rate.
static float forward(const TriedMove *move, Sums sums) {
    memset(sums, 0, sizeof(Sums));
    for (int i = 0; i < move->count; i++)
        for (int j = 0; j < ORDERING_WIDTH; j++)
            sums[j] += fine[move->features[i]][j] + coarse[coarse_of[move->features[i]]][j];
    float rating = sums[0];
    for (int j = 1; j < ORDERING_WIDTH; j++)
        rating += sums[j] < 0 ? sums[j] : 0;
    return rating;
}

static void backward(const TriedMove *move, const Sums sums, float step) {
    Sums steps;
    for (int j = 0; j < ORDERING_WIDTH; j++)
        steps[j] = j == 0 || sums[j] < 0 ? step : 0;
    for (int i = 0; i < move->count; i++)
        for (int j = 0; j < ORDERING_WIDTH; j++) {
            fine[move->features[i]][j] += steps[j];
            coarse[coarse_of[move->features[i]]][j] += COARSE_RATE * steps[j];
        }
}

// A move that loses wastes its nodes, and may be followed by a poor one.
static float true_rating(const Trial *trial, const TriedMove *move) {
    return -3 * logf(move->nodes + (move->wins ? 0 : 3 * trial->least));
}

// One step of gradient descent on the cross-entropy and the squared error. The softmax of the
// ratings should pick a move that wins, in proportion to the inverse cube of its cost. Returns how
// many times the best move's cost the top-rated one took; one that loses is followed by the best.
static float learn(const Trial *trial, float rate) {
    Sums sums[trial->count];
    float ratings[trial->count], wanted[trial->count], odds = 0, total = 0;
    int top = 0;
    for (int i = 0; i < trial->count; i++) {
        const TriedMove *move = &trial->moves[i];
        ratings[i] = forward(move, sums[i]);
        top = ratings[i] > ratings[top] ? i : top;
        total += wanted[i] = move->wins ? 1 / (move->nodes * move->nodes * move->nodes) : 0;
    }
    for (int i = 0; i < trial->count; i++)
        odds += expf(ratings[i] - ratings[top]);
    for (int i = 0; i < trial->count; i++)
        backward(&trial->moves[i], sums[i],
                 rate * (wanted[i] / total - expf(ratings[i] - ratings[top]) / odds +
                         RECIPE.calibration * (true_rating(trial, &trial->moves[i]) - ratings[i])));
    return trial->moves[top].nodes / trial->least + !trial->moves[top].wins;
}

// A costly trial matters more, and there are fewer of them.
void fit(const Trials *trials) {
    size_t count = trials->count, steps = RECIPE.epochs * count;
    double waste = 0;
    for (size_t step = 0; step < steps; step++) {
        const Trial *trial = &trials->kept[random_below(trials->random, (int)count)];
        float rate = RATE * log2f(1 + trial->least) * (1 - (float)step / (float)steps);
        waste += logf(learn(trial, rate));
    }
    for (int i = 0; i < ORDERING_FEATURES; i++)
        for (int j = 0; j < ORDERING_WIDTH; j++)
            ordering_weights[i][j] =
                (int16_t)lrintf(ORDERING_UNIT * (fine[i][j] + coarse[coarse_of[i]][j]));
    fprintf(stderr, "%zu trials: the first move costs %.3f times the best\n", count,
            exp(waste / (double)steps));
}

// Random coarse weights make the lanes differ.
void fit_start(Random *random) {
    for (int i = 0; i < ORDERING_FEATURES; i++) {
        coarse_of[i] = coarse_feature(i);
        for (int j = 0; j < ORDERING_WIDTH; j++) {
            coarse[i][j] = (float)(random_below(random, 201) - 100) / 1000;
            ordering_weights[i][j] = 0;
        }
    }
}
