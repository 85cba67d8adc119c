#include "nn/graph_net.h"

#include "nn/layer.h"

// A layer's weights leave room for the 1 that carries the old state over.
const TensorFormat TENSOR_FORMATS[TENSORS] = {
    {"patterns", 1, {1, STONE_FEATURES, WIDTH}, WEIGHT_UNIT, INT8_MAX},
    {"layers", 1, {LAYERS, INPUTS, WIDTH}, WEIGHT_UNIT, INT8_MAX - WEIGHT_UNIT},
    {"biases", 2, {1, LAYERS, WIDTH}, STATE_UNIT *WEIGHT_UNIT, INT16_MAX / 2},
    {"hidden", 2, {1, VALUE_INPUTS, WIDTH}, HEAD_UNIT, INT16_MAX},
    {"value", 2, {1, 1, WIDTH}, HEAD_UNIT, INT16_MAX},
    {"policy", 2, {1, 1, WIDTH}, HEAD_UNIT, INT16_MAX},
    {"kinds", 2, {1, 1, MOVE_KINDS}, HEAD_UNIT, INT16_MAX},
};

static struct {
    Layer layers[LAYERS];
    int8_t patterns[STONE_FEATURES][WIDTH];
    float hidden[VALUE_INPUTS][WIDTH], value[WIDTH], kinds[MOVE_KINDS];
    int16_t policy[WIDTH];
} net;

// Half of a unit is added to the bias, so that the layer's shift rounds to the nearest.
static void load_layer(Layer *layer, const int8_t *weights, const int16_t *biases) {
    for (int output = 0; output < WIDTH; output++) {
        for (int input = 0; input < INPUTS; input++)
            layer->weights[input / QUAD][output][input % QUAD] =
                (int8_t)(weights[input * WIDTH + output] +
                         WEIGHT_UNIT * (input == OWN_STATE * WIDTH + output));
        layer->biases[output] = (int16_t)(biases[output] + WEIGHT_UNIT / 2);
    }
}

static void load_floats(float *floats, const Tensor *tensor) {
    const int16_t *numbers = tensor->numbers;
    for (int i = 0; i < tensor->shape[1] * tensor->shape[2]; i++)
        floats[i] = (float)numbers[i] / HEAD_UNIT;
}

bool graph_net_use(NetFile *file, Error *error) {
    enum { PATTERN_ROWS, WEIGHTS, BIASES, HIDDEN, VALUE, POLICY, KINDS };
    Tensor tensors[TENSORS];
    for (int i = 0; i < TENSORS; i++) {
        tensors[i] = (Tensor){TENSOR_FORMATS[i].name, TENSOR_FORMATS[i].width};
        memcpy(tensors[i].shape, TENSOR_FORMATS[i].shape, sizeof tensors[i].shape);
        if (!net_file_take(file, &tensors[i], error))
            return false;
    }
    memcpy(net.patterns, tensors[PATTERN_ROWS].numbers, sizeof net.patterns);
    for (int i = 0; i < LAYERS; i++)
        load_layer(&net.layers[i], (const int8_t *)tensors[WEIGHTS].numbers + i * INPUTS * WIDTH,
                   (const int16_t *)tensors[BIASES].numbers + i * WIDTH);
    load_floats((float *)net.hidden, &tensors[HIDDEN]);
    load_floats(net.value, &tensors[VALUE]);
    load_floats(net.kinds, &tensors[KINDS]);
    memcpy(net.policy, tensors[POLICY].numbers, sizeof net.policy);
    return true;
}

static void embed(const Stone *stone, State *restrict state) {
    const int8_t *rows[VIEWS];
    for (int view = 0; view < VIEWS; view++)
        rows[view] = net.patterns[stone->features[view]];
    NOT_UNROLLED
    for (int i = 0; i < WIDTH; i++) {
        int16_t sum = (int16_t)(rows[NORTH][i] + rows[EAST][i] + rows[SOUTH][i] + rows[WEST][i] +
                                rows[ITSELF][i]) >>
                      1;
        state->bytes[i] = (uint8_t)(sum < 0 ? 0 : sum > MOST_STATE ? MOST_STATE : sum);
    }
}

// Two states never overflow a byte.
static inline uint8_t add_up_to_most(uint8_t a, uint8_t b) {
    uint8_t sum = (uint8_t)(a + b);
    return sum < MOST_STATE ? sum : MOST_STATE;
}

static void gather(const uint8_t neighbours[DIRECTIONS], const State *states, State *restrict sum) {
    const uint8_t *north = states[neighbours[NORTH]].bytes, *east = states[neighbours[EAST]].bytes,
                  *south = states[neighbours[SOUTH]].bytes, *west = states[neighbours[WEST]].bytes;
    NOT_UNROLLED
    for (int i = 0; i < WIDTH; i++)
        sum->bytes[i] =
            add_up_to_most(add_up_to_most(north[i], east[i]), add_up_to_most(south[i], west[i]));
}

static void pass_messages(const Layer *layer, const Graph *graph, State *states) {
    State inputs[MAX_CELLS + 1][SOURCES];
    for (int i = 0; i < graph->stone_count; i++) {
        for (int relation = 0; relation < RELATIONS; relation++)
            gather(graph->stones[i].neighbours[relation], states, &inputs[i][relation]);
        inputs[i][OWN_STATE] = states[i];
    }
    memset(inputs[graph->stone_count], 0, sizeof *inputs);
    for (int i = 0; i < graph->stone_count; i += 2)
        apply_to_two(layer, &inputs[i], &states[i]);
}

static void pool(const State *states, int count, float total[WIDTH]) {
    uint16_t sums[WIDTH] = {0};
    for (const State *state = states; state < states + count; state++) {
        NOT_UNROLLED
        for (int i = 0; i < WIDTH; i++)
            sums[i] = (uint16_t)(sums[i] + state->bytes[i]);
    }
    for (int i = 0; i < WIDTH; i++)
        total[i] = (float)sums[i] / STATE_UNIT;
}

// The mover's log-odds, from the sum of each side's states. It runs once, so it uses floats.
static float value_of(const Graph *graph, float pools[2][WIDTH]) {
    float inputs[VALUE_INPUTS], sums[WIDTH] = {0}, value = 0;
    for (int i = 0; i < WIDTH; i++) {
        inputs[i] = (pools[WHITE][i] - pools[BLACK][i]) * graph->scale;
        inputs[WIDTH + i] = (pools[WHITE][i] + pools[BLACK][i]) * graph->scale * graph->scale;
    }
    memcpy(inputs + 2 * WIDTH, graph->summary, sizeof graph->summary);
    inputs[VALUE_INPUTS - 1] = 1;
    for (int input = 0; input < VALUE_INPUTS; input++)
        for (int i = 0; i < WIDTH; i++)
            sums[i] += inputs[input] * net.hidden[input][i];
    for (int i = 0; i < WIDTH; i++)
        sums[i] = sums[i] > 0 ? sums[i] : 0;
    for (int i = 0; i < WIDTH; i++)
        value += sums[i] * net.value[i];
    return value;
}

// A ReLU of the difference of two states. The second has its halves exchanged, so that a channel of
// one stone meets another channel of the other.
static float logit_of(const State *from, const State *to) {
    uint8_t crossed[WIDTH];
    int sum = 0;
    memcpy(crossed, to->bytes + WIDTH / 2, WIDTH / 2);
    memcpy(crossed + WIDTH / 2, to->bytes, WIDTH / 2);
    NOT_UNROLLED
    for (int i = 0; i < WIDTH; i++) {
        uint8_t higher = from->bytes[i] > crossed[i] ? from->bytes[i] : crossed[i];
        sum += (int16_t)(uint8_t)(higher - crossed[i]) * net.policy[i];
    }
    return (float)sum / (STATE_UNIT * HEAD_UNIT);
}

float graph_net_run(const Graph *graph, float *logits) {
    State states[MAX_CELLS + 1];
    states[NO_STONE] = (State){0};
    for (int i = 0; i < graph->stone_count; i++)
        embed(&graph->stones[i], &states[i]);
    for (int i = 0; i < LAYERS; i++)
        pass_messages(&net.layers[i], graph, states);
    for (int i = 0; i < graph->arc_count; i++) {
        Arc arc = graph->arcs[i];
        logits[i] = net.kinds[arc.kind] + logit_of(&states[arc.from], &states[arc.to]);
    }
    float pools[2][WIDTH];
    pool(states, graph->own_count, pools[WHITE]);
    pool(states + graph->own_count, graph->stone_count - graph->own_count, pools[BLACK]);
    return value_of(graph, pools);
}
