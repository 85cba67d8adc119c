// Gradient descent on recent samples. Filters move by Muon, which gives every direction of the
// momentum the same length and so needs fewer samples; the other parameters move by Adam.
#include <fcntl.h>
#include <math.h>
#include <unistd.h>

#include "train.h"

enum {
    BATCH = 128,
    FILTER_ROWS = TAPS * CHANNELS,
    FILTER_NUMBERS = LAYERS * FILTER_ROWS * CHANNELS
};

static const float FILTER_RATE = 0.004F, ADAM_RATE = 0.001F, DECAY = 0.04F, MOMENTUM = 0.9F;

// The players get the average of recent models, which is steadier than the latest.
static struct {
    Model model, average, momentum, variance;
    int64_t steps;
    double samples_due; // how many samples the steps so far have paid for
} state;

typedef float Row[CHANNELS];

static void multiply(Row *product, Row *left, int rows, Row *right) {
    for (int r = 0; r < rows; r++) {
        Row sum = {0};
        for (int k = 0; k < CHANNELS; k++)
            for (int c = 0; c < CHANNELS; c++)
                sum[c] += left[r][k] * right[k][c];
        memcpy(product[r], sum, sizeof sum);
    }
}

// Newton-Schulz iteration, which brings every singular value close to 1.
static void orthogonalise(Row *matrix) {
    float *numbers = (float *)matrix, norm = 1e-12F;
    for (int i = 0; i < FILTER_ROWS * CHANNELS; i++)
        norm += numbers[i] * numbers[i];
    for (int i = 0; i < FILTER_ROWS * CHANNELS; i++)
        numbers[i] /= sqrtf(norm);
    for (int round = 0; round < 5; round++) {
        Row gram[CHANNELS] = {0}, factor[CHANNELS];
        for (int i = 0; i < CHANNELS; i++)
            for (int r = 0; r < FILTER_ROWS; r++)
                for (int j = 0; j < CHANNELS; j++)
                    gram[i][j] += matrix[r][i] * matrix[r][j];
        multiply(factor, gram, CHANNELS, gram);
        for (int i = 0; i < CHANNELS; i++)
            for (int j = 0; j < CHANNELS; j++)
                factor[i][j] =
                    2.0315F * factor[i][j] - 4.775F * gram[i][j] + (i == j ? 3.4445F : 0);
        multiply(matrix, matrix, FILTER_ROWS, factor);
    }
}

static void descend(Model *gradient, float pace) {
    float *slope = numbers_of(gradient), *momentum = numbers_of(&state.momentum);
    float *weight = numbers_of(&state.model), *variance = numbers_of(&state.variance);
    for (int i = 0; i < PARAMETER_COUNT; i++)
        momentum[i] += (1 - MOMENTUM) * (slope[i] - momentum[i]);
    for (int i = FILTER_NUMBERS; i < PARAMETER_COUNT; i++) {
        variance[i] += 0.01F * (slope[i] * slope[i] - variance[i]);
        weight[i] -= pace * ADAM_RATE * momentum[i] / (sqrtf(variance[i]) + 1e-6F);
    }
    for (int i = 0; i < FILTER_NUMBERS; i++)
        slope[i] += MOMENTUM * (momentum[i] - slope[i]);
    for (int layer = 0; layer < LAYERS; layer++)
        orthogonalise((Row *)gradient->filters[layer]);
    const float most = (float)CEILING / WEIGHT_UNIT;
    for (int i = 0; i < FILTER_NUMBERS; i++)
        weight[i] = fminf(
            fmaxf(weight[i] - pace * FILTER_RATE * (slope[i] + DECAY * weight[i]), -most), most);
    float share = fmaxf(0.01F, 10 / ((float)state.steps + 10));
    for (int i = 0; i < PARAMETER_COUNT; i++)
        numbers_of(&state.average)[i] += share * (weight[i] - numbers_of(&state.average)[i]);
}

static void publish(void) {
    static Parameters parameters;
    model_round(&state.average, &parameters);
    file_replace("net", &parameters, sizeof parameters);
    file_replace("state", &state, sizeof state);
    file_replace("learnt", &(int64_t){(int64_t)state.samples_due}, sizeof(int64_t));
}

// Blocks start out nearly silent, so that the deep net begins as a shallow one.
static void resume(void) {
    if (file_read("state", &state, sizeof state))
        return;
    Random random = random_seeded(1);
    for (int i = 0; i < PARAMETER_COUNT; i++) {
        int layer = i / (FILTER_ROWS * CHANNELS);
        float range = layer == LAYERS ? 0.1F : ends_block(layer) ? 0.03F : 0.13F;
        bool unused = layer == 0 && i / CHANNELS % CHANNELS >= INPUTS;
        numbers_of(&state.model)[i] = unused ? 0 : range * (2 * random_fraction(&random) - 1);
    }
    state.average = state.model;
    publish();
}

// Older samples come from weaker nets, so only the newest part is used.
static void take_step(int file, float pace) {
    static _Alignas(64) Model gradient;
    static Loss loss;
    int64_t stored = samples_stored(), window = min64(stored, 5000 + stored * 2 / 5);
    Random random = random_seeded((uint64_t)state.steps);
    memset(&gradient, 0, sizeof gradient);
    gradient_prepare(&state.model);
    for (int i = 0; i < BATCH; i++) {
        Sample sample;
        off_t place = (stored - 1 - random_below(&random, (int)window)) * (off_t)sizeof sample;
        if (pread(file, &sample, sizeof sample, place) == sizeof sample)
            add_gradient(&sample, i % 2, &gradient, &loss);
    }
    descend(&gradient, pace);
    if (++state.steps % 50 == 0)
        publish();
    if (state.steps % 500 == 0) {
        printf("step %lld, %lld samples: policy divergence %.3f, value error %.4f\n",
               (long long)state.steps, (long long)stored, loss.policy / (500 * BATCH),
               sqrt(loss.value / (500 * BATCH)));
        fflush(stdout);
        loss = (Loss){0};
    }
}

void learn(int64_t samples, int reuse) {
    resume();
    int file = open("samples", O_RDONLY | O_CREAT, 0666);
    while (file >= 0 && state.samples_due < (double)samples) {
        if (state.samples_due >= (double)samples_stored()) {
            usleep(100000);
            continue;
        }
        take_step(file, fminf(1.5F, fmaxf(0.6F, 120 / sqrtf((float)state.steps + 1))));
        state.samples_due += (double)BATCH / reuse;
    }
    publish();
}

void settle(int64_t steps) {
    resume();
    int file = open("samples", O_RDONLY);
    for (int64_t left = steps; file >= 0 && left > 0; left--)
        take_step(file, 0.6F * (float)left / (float)steps);
    publish();
}
