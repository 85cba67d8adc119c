#include "engines/core/nn/resnet.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BLOCKS = 64, CACHE_LINE = 64 };

// The integer that stands for 1 in every tensor but the filters.
enum { FINE_UNIT = UNIT * WEIGHT_UNIT };

// A fully connected layer, in floats. Each output is summed in one order, so the result is the same
// with any vector instructions.
typedef struct {
    int inputs, outputs;
    float *weights; // [input][output]; NULL if there is no such layer
} Dense;

typedef struct {
    Convolution first, second;
    Dense pooling; // from the first one's pooled output to the biases of the second
} Block;

struct Resnet {
    Kernel kernel;
    Convolution stem;
    Block blocks[MOST_BLOCKS];
    int channels, block_count;
    int16_t policy[MOST_CHANNELS];
    Dense hidden, value;
};

static bool is_channel_count(int count, Error *error) {
    return (count <= MOST_CHANNELS && count % CHANNEL_STEP == 0) ||
           fail(error, "a layer has %d channels, and not a multiple of %d up to %d", count,
                CHANNEL_STEP, MOST_CHANNELS);
}

static void pack_filters(Convolution *layer, const int8_t *filters) {
    int length = TAPS * layer->inputs, outputs = layer->outputs;
    int8_t *weights = must_exist(aligned_alloc(CACHE_LINE, (size_t)length * (size_t)outputs));
    int16_t *rows = allocate((size_t)length * (size_t)outputs, sizeof *rows);
    for (int in = 0; in < length; in++)
        for (int out = 0; out < outputs; out++, filters++) {
            weights[(in / QUAD * outputs + out) * QUAD + in % QUAD] = *filters;
            rows[out * length + in] = (int16_t)*filters;
        }
    layer->weights = weights;
    layer->rows = rows;
}

// `outputs` may be 0, for any number.
static bool load_convolution(NetFile *file, const char *name, int inputs, int outputs,
                             Convolution *layer, Error *error) {
    Tensor filters = {name, 1, {TAPS, inputs, outputs}};
    if (!net_file_take(file, &filters, error) || !is_channel_count(filters.shape[2], error))
        return false;
    *layer = (Convolution){inputs, filters.shape[2]};
    Tensor biases = {"biases", 2, {1, 1, layer->outputs}};
    if (!net_file_take(file, &biases, error))
        return false;
    pack_filters(layer, filters.numbers);
    int32_t *rounding = allocate((size_t)layer->outputs, sizeof *rounding);
    for (int i = 0; i < layer->outputs; i++)
        rounding[i] = ((const int16_t *)biases.numbers)[i] + WEIGHT_UNIT / 2;
    layer->biases = rounding;
    return true;
}

// The last input is a constant 1, whose weights are the biases.
static bool load_dense(NetFile *file, const char *name, int inputs, int outputs, Dense *layer,
                       Error *error) {
    Tensor tensor = {name, 2, {1, inputs + 1, outputs}};
    if (!net_file_take(file, &tensor, error) ||
        (outputs == 0 && !is_channel_count(tensor.shape[2], error)))
        return false;
    int count = tensor.shape[1] * tensor.shape[2];
    *layer = (Dense){inputs, tensor.shape[2], allocate((size_t)count, sizeof(float))};
    for (int i = 0; i < count; i++)
        layer->weights[i] = (float)((const int16_t *)tensor.numbers)[i] / FINE_UNIT;
    return true;
}

static bool load_block(NetFile *file, int channels, Block *block, Error *error) {
    return load_convolution(file, "first", channels, channels, &block->first, error) &&
           (!net_file_next_is(file, "pooling") ||
            load_dense(file, "pooling", 2 * channels, channels, &block->pooling, error)) &&
           load_convolution(file, "second", channels, channels, &block->second, error);
}

static bool load_layers(NetFile *file, Resnet *net, Error *error) {
    if (!load_convolution(file, "stem", RESNET_INPUTS, 0, &net->stem, error))
        return false;
    net->channels = net->stem.outputs;
    while (net->block_count < MOST_BLOCKS && net_file_next_is(file, "first"))
        if (!load_block(file, net->channels, &net->blocks[net->block_count++], error))
            return false;
    Tensor policy = {"policy", 2, {1, 1, net->channels}};
    if (!net_file_take(file, &policy, error))
        return false;
    memcpy(net->policy, policy.numbers, (size_t)net->channels * sizeof *net->policy);
    return load_dense(file, "hidden", 2 * net->channels, 0, &net->hidden, error) &&
           load_dense(file, "value", net->hidden.outputs, 1, &net->value, error);
}

Resnet *resnet_load(NetFile *file, Error *error) {
    Resnet *net = allocate(1, sizeof *net);
    Kernel kernels[MOST_KERNELS];
    list_kernels(kernels);
    net->kernel = kernels[0];
    if (load_layers(file, net, error))
        return net;
    resnet_free(net);
    return NULL;
}

static void free_convolution(Convolution *layer) {
    free((void *)layer->weights);
    free((void *)layer->rows);
    free((void *)layer->biases);
}

void resnet_free(Resnet *net) {
    if (!net)
        return;
    free_convolution(&net->stem);
    for (Block *block = net->blocks; block < net->blocks + net->block_count; block++) {
        free_convolution(&block->first);
        free_convolution(&block->second);
        free(block->pooling.weights);
    }
    free(net->hidden.weights);
    free(net->value.weights);
    free(net);
}

// Global pooling: each channel's mean over the board, and then each one's maximum.
static void pool(const Layout *layout, const uint8_t *plane, int channels, float *pooled) {
    for (int first = 0; first < channels; first += CHANNEL_STEP) {
        uint16_t sums[CHANNEL_STEP] = {0};
        uint8_t peaks[CHANNEL_STEP] = {0};
        for (int cell = 0; cell < layout->area; cell++) {
            const uint8_t *values = plane + layout->cells[cell] * channels + first;
            NOT_UNROLLED
            for (int i = 0; i < CHANNEL_STEP; i++) {
                sums[i] += values[i];
                peaks[i] = values[i] > peaks[i] ? values[i] : peaks[i];
            }
        }
        for (int i = 0; i < CHANNEL_STEP; i++) {
            pooled[first + i] = (float)sums[i] / (float)(UNIT * layout->area);
            pooled[channels + first + i] = (float)peaks[i] / UNIT;
        }
    }
}

static void run_dense(const Dense *layer, const float *in, float *restrict out) {
    memcpy(out, layer->weights + layer->inputs * layer->outputs,
           (size_t)layer->outputs * sizeof *out);
    for (int i = 0; i < layer->inputs; i++)
        for (int j = 0; j < layer->outputs; j++)
            out[j] += in[i] * layer->weights[i * layer->outputs + j];
}

typedef struct {
    _Alignas(CACHE_LINE) uint8_t bytes[PLANE_CELLS * MOST_CHANNELS];
} Plane;

static void run_block(const Resnet *net, const Block *block, const Layout *layout, Plane *trunk,
                      Plane *branch) {
    Convolution first = block->first, second = block->second;
    first.in = second.out = trunk->bytes;
    second.in = first.out = branch->bytes;
    second.skips = true;
    net->kernel(&first, layout);
    int32_t biases[MOST_CHANNELS];
    if (block->pooling.weights) {
        float pooled[2 * MOST_CHANNELS] = {0}, extra[MOST_CHANNELS];
        pool(layout, branch->bytes, net->channels, pooled);
        run_dense(&block->pooling, pooled, extra);
        for (int i = 0; i < block->pooling.outputs; i++)
            biases[i] = second.biases[i] + (int32_t)(extra[i] * FINE_UNIT);
        second.biases = biases;
    }
    net->kernel(&second, layout);
}

static void run_stem(const Resnet *net, const Layout *layout, const uint8_t *inputs, Plane *trunk) {
    _Alignas(CACHE_LINE) uint8_t padded[PLANE_CELLS][RESNET_INPUTS];
    memset(padded, 0, (size_t)layout->extent * sizeof *padded);
    for (int cell = 0; cell < layout->area; cell += layout->size)
        memcpy(padded[layout->cells[cell]], inputs + cell * RESNET_INPUTS,
               (size_t)layout->size * sizeof *padded);
    Convolution stem = net->stem;
    stem.in = (uint8_t *)padded;
    stem.out = trunk->bytes;
    net->kernel(&stem, layout);
}

static void run_policy(const Resnet *net, const Layout *layout, const Plane *trunk, float *logits) {
    int channels = net->channels & -CHANNEL_STEP; // no remainder, so the loop is vectorised
    for (int cell = 0; cell < layout->area; cell++) {
        const uint8_t *values = trunk->bytes + layout->cells[cell] * channels;
        int32_t sum = 0;
        for (int i = 0; i < channels; i++)
            sum += (int16_t)values[i] * net->policy[i];
        logits[cell] = (float)sum / (UNIT * FINE_UNIT);
    }
}

static float run_value(const Resnet *net, const Layout *layout, const Plane *trunk) {
    float pooled[2 * MOST_CHANNELS] = {0}, hidden[MOST_CHANNELS] = {0}, value;
    pool(layout, trunk->bytes, net->channels, pooled);
    run_dense(&net->hidden, pooled, hidden);
    for (int i = 0; i < net->hidden.outputs; i++)
        hidden[i] = hidden[i] > 0 ? hidden[i] : 0;
    run_dense(&net->value, hidden, &value);
    return value;
}

float resnet_run(const Resnet *net, int size, const uint8_t *inputs, float *logits) {
    Layout layout = layout_of(size);
    Plane trunk, branch;
    memset(&trunk, 0, (size_t)layout.extent * (size_t)net->channels);
    memset(&branch, 0, (size_t)layout.extent * (size_t)net->channels);
    run_stem(net, &layout, inputs, &trunk);
    for (int i = 0; i < net->block_count; i++)
        run_block(net, &net->blocks[i], &layout, &trunk, &branch);
    run_policy(net, &layout, &trunk, logits);
    return run_value(net, &layout, &trunk);
}
