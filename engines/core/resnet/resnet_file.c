// Builds a residual net from the tensors of its file.
#include <stdlib.h>
#include <string.h>

#include "engines/core/resnet/resnet.h"
#include "protocol/os/aligned.h"

static bool is_channel_count(int count, Error *error) {
    return (count <= MOST_CHANNELS && count % CHANNEL_STEP == 0) ||
           fail(error, "a layer has %d channels, and not a multiple of %d up to %d", count,
                CHANNEL_STEP, MOST_CHANNELS);
}

static void pack_filters(Convolution *layer, const int8_t *filters) {
    int length = TAPS * layer->inputs, outputs = layer->outputs;
    int8_t *weights = must_exist(aligned_alloc(CACHE_LINE, (size_t)length * (size_t)outputs));
    for (int in = 0; in < length; in++)
        for (int out = 0; out < outputs; out++, filters++)
            weights[(in / QUAD * outputs + out) * QUAD + in % QUAD] = *filters;
    layer->weights = weights;
}

int16_t *sparse_weights(const Convolution *layer) {
    int inputs = layer->inputs, outputs = layer->outputs;
    if (outputs % SLICE != 0)
        return NULL;
    int16_t *weights =
        must_exist(aligned_alloc(CACHE_LINE, (size_t)(TAPS * inputs * outputs) * sizeof *weights));
    for (int in = 0; in < TAPS * inputs; in++)
        for (int out = 0; out < outputs; out++) {
            int row = (out / SLICE * inputs + in % inputs) * TAPS + in / inputs;
            weights[row * SLICE + out % SLICE] =
                (int16_t)layer->weights[(in / QUAD * outputs + out) * QUAD + in % QUAD];
        }
    return weights;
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
    if (!load_convolution(file, "first", channels, channels, &block->first, error) ||
        (net_file_next_is(file, "pooling") &&
         !load_dense(file, "pooling", 2 * channels, channels, &block->pooling, error)) ||
        !load_convolution(file, "second", channels, channels, &block->second, error))
        return false;
    block->second.sparse = sparse_weights(&block->second); // four in five of its inputs are zero
    return true;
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
    aligned_free((void *)layer->weights);
    free((void *)layer->biases);
    aligned_free((void *)layer->sparse);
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
