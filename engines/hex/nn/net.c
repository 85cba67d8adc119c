#include "nn/net.h"

#include "nn/convolve.h"

static const union {
    int16_t list[PARAMETER_COUNT];
    Parameters parameters;
} BUILT_IN = {{
#include "nn/weights.inc"
}};

static struct {
    Layer layers[LAYERS];
    const Parameters *parameters;
} net;

void net_load(const Parameters *parameters) {
    net.parameters = parameters;
    for (int i = 0; i < LAYERS; i++)
        layer_load(&net.layers[i], parameters, i);
}

void net_init(void) {
    net_load(&BUILT_IN.parameters);
}

// The mover's log-odds, from each channel's mean and its highest value.
static float value_of(const Layout *layout, Features *plane) {
    uint16_t sums[CHANNELS] = {0};
    uint8_t peaks[CHANNELS] = {0};
    for (int cell = 0; cell < layout->cells; cell++)
        for (int i = 0; i < CHANNELS; i++) {
            sums[i] += plane[cell][i];
            peaks[i] = plane[cell][i] > peaks[i] ? plane[cell][i] : peaks[i];
        }
    float hidden[HIDDEN], value = 0, per_cell = 1 / (float)(layout->size * layout->size);
    for (int j = 0; j < HIDDEN; j++)
        hidden[j] = (float)net.parameters->hidden_biases[j] * UNIT;
    for (int i = 0; i < POOLED; i++) {
        float pooled = i < CHANNELS ? (float)sums[i] * per_cell : (float)peaks[i - CHANNELS];
        for (int j = 0; j < HIDDEN; j++)
            hidden[j] += pooled * (float)net.parameters->hidden[i][j];
    }
    for (int j = 0; j < HIDDEN; j++)
        value += (hidden[j] > 0 ? hidden[j] : 0) * (float)net.parameters->value[j];
    return value / (UNIT * WEIGHT_UNIT * WEIGHT_UNIT);
}

static float policy_of(const Features features) {
    int32_t sum = 0;
    for (int i = 0; i < CHANNELS; i++)
        sum += features[i] * net.parameters->policy[i];
    return (float)sum / (UNIT * WEIGHT_UNIT);
}

void net_evaluate(const Position *position, PolicyValue *evaluation) {
    Layout layout = layout_of(position->size);
    _Alignas(64) Features planes[2][PLANE_CELLS];
    for (int i = 0; i < 2; i++)
        memset(planes[i], 0, (size_t)(layout.cells + 2 * MARGIN) * sizeof(Features));
    Features *trunk = planes[0] + MARGIN, *branch = planes[1] + MARGIN;
    net_describe(position, branch);
    for (int i = 0; i < LAYERS; i++)
        layer_run(&net.layers[i], &layout, i % 2 ? trunk : branch, i % 2 ? branch : trunk);
    evaluation->chance = chance_of(value_of(&layout, trunk));
    evaluation->count = cells_list(empty_cells(position), evaluation->moves);
    for (int i = 0; i < evaluation->count; i++)
        evaluation->priors[i] = policy_of(trunk[plane_index(position, evaluation->moves[i])]);
    softmax(evaluation->priors, evaluation->count);
}
