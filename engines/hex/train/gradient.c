// Backpropagation. The forward pass is the engine's own, in bytes, so what is learnt survives being
// rounded; the slopes go back in floats.
#include <math.h>

#include "nn/convolve.h"
#include "train.h"

enum { LANES = 16, PARTS = CHANNELS / LANES };
typedef float Vector __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));
typedef int32_t Mask __attribute__((vector_size(sizeof(Vector))));
typedef float Row[CHANNELS];
typedef Row Filter[TAPS][CHANNELS];

#define UNROLLED _Pragma("GCC unroll 32")

static const float TOP = (float)CEILING / UNIT;

static _Alignas(64) Model model;
static _Alignas(64) Filter reversed[LAYERS]; // these carry slopes from outputs back to inputs
static _Alignas(64) Row planes[LAYERS + 1][PLANE_CELLS], slopes[2][PLANE_CELLS];

static Layer layers[LAYERS];

void model_round(const Model *source, Parameters *parameters) {
    for (int i = 0; i < PARAMETER_COUNT; i++)
        ((int16_t *)parameters)[i] = (int16_t)rintf(((const float *)source)[i] * WEIGHT_UNIT);
}

void gradient_prepare(const Model *source) {
    static Parameters rounded;
    model = *source;
    model_round(source, &rounded);
    for (int layer = 0; layer < LAYERS; layer++)
        layer_load(&layers[layer], &rounded, layer);
    for (int layer = 0; layer < LAYERS; layer++)
        for (int tap = 0; tap < TAPS; tap++)
            for (int i = 0; i < CHANNELS * CHANNELS; i++)
                reversed[layer][TAPS - 1 - tap][i % CHANNELS][i / CHANNELS] =
                    model.filters[layer][tap][i / CHANNELS][i % CHANNELS];
}

// The input of a layer, which is the output of the one before.
static Row *plane(int layer) {
    return planes[layer] + MARGIN;
}

static void add_input_slope(const Layout *layout, Filter filter, Row *slope, Row *out) {
    for (int first = 0; first < layout->cells; first += TILE) {
        Vector sums[TILE * PARTS];
        UNROLLED
        for (int i = 0; i < TILE * PARTS; i++)
            sums[i] = ((Vector *)out[first])[i];
        for (int tap = 0; tap < TAPS; tap++) {
            const float *seen = slope[first + layout->taps[tap]];
            for (int input = 0; input < CHANNELS; input++, seen++)
                UNROLLED
            for (int i = 0; i < TILE * PARTS; i++)
                sums[i] += seen[i / PARTS * CHANNELS] * ((Vector *)filter[tap][input])[i % PARTS];
        }
        UNROLLED
        for (int i = 0; i < TILE * PARTS; i++)
            ((Vector *)out[first])[i] = sums[i];
    }
}

static void add_filter_slope(const Layout *layout, int inputs, Row *in, Row *slope,
                             Filter gradient) {
    enum { AT_ONCE = 8 };
    for (int tap = 0; tap < TAPS; tap++)
        for (int first = 0; first < inputs; first += AT_ONCE) {
            Vector sums[AT_ONCE * PARTS] = {0};
            for (int cell = 0; cell < layout->size * layout->stride; cell++)
                UNROLLED
            for (int i = 0; i < AT_ONCE * PARTS; i++)
                sums[i] += (in[cell + layout->taps[tap]] + first)[i / PARTS] *
                           ((Vector *)slope[cell])[i % PARTS];
            UNROLLED
            for (int i = 0; i < AT_ONCE * PARTS; i++)
                ((Vector *)gradient[tap][first])[i] += sums[i];
        }
}

static void clear_plane(const Layout *layout, Row *rows) {
    memset(rows, 0, (size_t)(layout->cells + MARGIN) * sizeof(Row));
}

static void keep_plane(const Layout *layout, Features *bytes, int layer) {
    for (int i = 0; i < (layout->cells + MARGIN) * CHANNELS; i++)
        ((float *)plane(layer))[i] = (float)((uint8_t *)bytes)[i] / UNIT;
}

static void run_layers(const Layout *layout, const Position *position) {
    _Alignas(64) Features bytes[2][PLANE_CELLS] = {0};
    net_describe(position, bytes[0] + MARGIN);
    keep_plane(layout, bytes[0] + MARGIN, 0);
    for (int layer = 0; layer < LAYERS; layer++) {
        Features *out = bytes[(layer + 1) % 2] + MARGIN;
        layer_run(&layers[layer], layout, bytes[layer % 2] + MARGIN, out);
        keep_plane(layout, out, layer + 1);
    }
}

// Takes the slope at a layer's output, and adds that at its input to `below`.
static void unrun_layer(const Layout *layout, int layer, Row *slope, Row *below, Model *gradient) {
    Vector *outputs = (Vector *)plane(layer + 1), *slopes_at = (Vector *)slope, biases[PARTS] = {0};
    for (int cell = 0; cell < layout->cells; cell++)
        UNROLLED
    for (int i = cell * PARTS; i < (cell + 1) * PARTS; i++) {
        // A channel at its ceiling may still be pulled down.
        Mask moves = (outputs[i] > 0) & ((outputs[i] < TOP) | (slopes_at[i] > 0));
        slopes_at[i] = (Vector)((Mask)slopes_at[i] & moves);
        biases[i - cell * PARTS] += slopes_at[i];
    }
    for (int i = 0; i < PARTS; i++)
        ((Vector *)gradient->biases[layer])[i] += biases[i];
    add_filter_slope(layout, inputs_of(layer), plane(layer), slope, gradient->filters[layer]);
    if (layer > 0)
        add_input_slope(layout, reversed[layer], slope, below);
}

static void pool(const Layout *layout, float pooled[POOLED], int peaks[CHANNELS]) {
    Row *top = plane(LAYERS);
    for (int cell = 0; cell < layout->cells; cell++)
        for (int i = 0; i < CHANNELS; i++) {
            pooled[i] += top[cell][i] / (float)(layout->size * layout->size);
            peaks[i] = top[cell][i] > pooled[CHANNELS + i] ? cell : peaks[i];
            pooled[CHANNELS + i] = fmaxf(pooled[CHANNELS + i], top[cell][i]);
        }
}

static double value_loss(const Layout *layout, float target, Row *slope, Model *gradient) {
    static const float WEIGHT = 2;
    float pooled[POOLED] = {0}, hidden[HIDDEN], value = 0, back[POOLED] = {0};
    int peaks[CHANNELS] = {0};
    pool(layout, pooled, peaks);
    memcpy(hidden, model.hidden_biases, sizeof hidden);
    for (int i = 0; i < POOLED; i++)
        for (int j = 0; j < HIDDEN; j++)
            hidden[j] += pooled[i] * model.hidden[i][j];
    for (int j = 0; j < HIDDEN; j++)
        value += fmaxf(hidden[j], 0) * model.value[j];
    float error = chance_of(value) - target;
    for (int j = 0; j < HIDDEN; j++) {
        gradient->value[j] += WEIGHT * error * fmaxf(hidden[j], 0);
        hidden[j] = hidden[j] > 0 ? WEIGHT * error * model.value[j] : 0;
        gradient->hidden_biases[j] += hidden[j];
    }
    for (int i = 0; i < POOLED; i++)
        for (int j = 0; j < HIDDEN; j++) {
            gradient->hidden[i][j] += pooled[i] * hidden[j];
            back[i] += model.hidden[i][j] * hidden[j];
        }
    for (int cell = 0; cell < layout->cells; cell++)
        for (int i = 0; i < CHANNELS; i++)
            slope[cell][i] += back[i] / (float)(layout->size * layout->size) +
                              (cell == peaks[i] ? back[CHANNELS + i] : 0);
    return error * error;
}

// `targets` is by cell of the board.
static double policy_loss(const Position *position, const float *targets, Row *slope,
                          Model *gradient) {
    Move moves[MAX_CELLS];
    float shares[MAX_CELLS] = {0};
    Row *top = plane(LAYERS);
    int count = cells_list(empty_cells(position), moves);
    for (int m = 0; m < count; m++)
        for (int i = 0; i < CHANNELS; i++)
            shares[m] += top[plane_index(position, moves[m])][i] * model.policy[i];
    softmax(shares, count);
    double loss = 0;
    for (int m = 0; m < count; m++) {
        int cell = plane_index(position, moves[m]);
        float target = targets[moves[m]];
        loss += target > 0 ? target * logf(target / shares[m]) : 0;
        for (int i = 0; i < CHANNELS; i++) {
            gradient->policy[i] += (shares[m] - target) * top[cell][i];
            slope[cell][i] += (shares[m] - target) * model.policy[i];
        }
    }
    return loss;
}

static Position unpack(const Sample *sample, bool turned, float *targets) {
    int opposite = cell_at(sample->size + 1, sample->size + 1);
    Position position;
    position_clear(&position, sample->size);
    position.side = sample->side;
    for (int side = BLACK; side <= WHITE; side++)
        for (int row = 1; row <= sample->size; row++)
            FOR_EACH_BIT (col, sample->rows[side][row - 1])
                place_stone(&position, side,
                            turned ? opposite - cell_at(row, (int)col) : cell_at(row, (int)col));
    for (int i = 0; i < TARGET_MOVES && sample->shares[i] > 0; i++)
        targets[turned ? opposite - sample->moves[i] : sample->moves[i]] = sample->shares[i];
    return position;
}

void add_gradient(const Sample *sample, bool turned, Model *gradient, Loss *loss) {
    float targets[MOVE_SPACE] = {0};
    Position position = unpack(sample, turned, targets);
    Layout layout = layout_of(sample->size);
    run_layers(&layout, &position);
    Row *trunk = slopes[0] + MARGIN, *branch = slopes[1] + MARGIN;
    clear_plane(&layout, trunk);
    loss->value += value_loss(&layout, sample->chance, trunk, gradient);
    loss->policy += policy_loss(&position, targets, trunk, gradient);
    for (int layer = LAYERS - 1; layer >= 0; layer--) {
        if (layer % 2 == 0)
            clear_plane(&layout, branch);
        unrun_layer(&layout, layer, layer % 2 ? branch : trunk, layer % 2 ? trunk : branch,
                    gradient);
    }
}
