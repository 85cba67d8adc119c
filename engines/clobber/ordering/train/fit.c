#include "ordering/train/fit.h"

#include <math.h>

enum { EPOCHS = 5 };
static const float RATE = 0.001F, COARSE_RATE = 0.3F;

typedef float Lanes[ORDERING_WIDTH];

static Lanes fine[FEATURES], coarse[FEATURES];
static int coarse_of[FEATURES];

// Each feature also has a coarser one: a pattern without its corners, or a weight without its star.
// What is learnt for that is added to all its features, which helps those that are seldom seen.
static int coarse_feature(int feature) {
    for (int pattern = 0; feature < PATTERN_FEATURES && pattern < PATTERN_CODES; pattern++)
        if (pattern / 81 % 3 != 0 && pattern_feature[pattern] == feature)
            return pattern_feature[pattern / 3 % 3 * 3 + pattern / 27 % 27 * 27 +
                                   pattern / 2187 % 3 * 2187];
    return feature < FIRST_HEIGHT ? feature - (feature - FIRST_WEIGHT) % STARS : feature;
}

// As ordering_rate.
static float forward(const TriedMove *move, Lanes sums) {
    memset(sums, 0, sizeof(Lanes));
    for (int i = 0; i < move->count; i++)
        for (int j = 0; j < ORDERING_WIDTH; j++)
            sums[j] += fine[move->features[i]][j] + coarse[coarse_of[move->features[i]]][j];
    float rating = sums[0];
    for (int j = 1; j < ORDERING_WIDTH; j++)
        rating += sums[j] < 0 ? sums[j] : 0;
    return rating;
}

static void backward(const TriedMove *move, const Lanes sums, float step) {
    Lanes steps;
    for (int j = 0; j < ORDERING_WIDTH; j++)
        steps[j] = j == 0 || sums[j] < 0 ? step : 0;
    for (int i = 0; i < move->count; i++)
        for (int j = 0; j < ORDERING_WIDTH; j++) {
            fine[move->features[i]][j] += steps[j];
            coarse[coarse_of[move->features[i]]][j] += COARSE_RATE * steps[j];
        }
}

// One step of gradient descent on the cross-entropy. The softmax of the ratings should pick a move
// that wins, in proportion to the inverse cube of its cost. Returns how many times the best
// move's cost the top-rated one took; one that loses is followed by the best.
static float learn(const Trial *trial, float rate) {
    Lanes sums[trial->count];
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
                 rate * (wanted[i] / total - expf(ratings[i] - ratings[top]) / odds));
    return trial->moves[top].nodes / trial->least + !trial->moves[top].wins;
}

// A costly trial matters more, and there are fewer of them.
void fit(const Trial *trials, size_t count, Random *random) {
    size_t steps = EPOCHS * count;
    double waste = 0;
    for (size_t step = 0; step < steps; step++) {
        const Trial *trial = &trials[random_below(random, (int)count)];
        float rate = RATE * log2f(1 + trial->least) * (1 - (float)step / (float)steps);
        waste += logf(learn(trial, rate));
    }
    for (int i = 0; i < FEATURES; i++)
        for (int j = 0; j < ORDERING_WIDTH; j++)
            ordering_weights[i][j] =
                (int16_t)lrintf(ORDERING_UNIT * (fine[i][j] + coarse[coarse_of[i]][j]));
    fprintf(stderr, "%zu trials: the first move costs %.3f times the best\n", count,
            exp(waste / (double)steps));
}

// Random coarse weights make the lanes differ.
void fit_start(Random *random) {
    for (int i = 0; i < FEATURES; i++) {
        coarse_of[i] = coarse_feature(i);
        for (int j = 0; j < ORDERING_WIDTH; j++) {
            coarse[i][j] = (float)(random_below(random, 201) - 100) / 1000;
            ordering_weights[i][j] = 0;
        }
    }
}
