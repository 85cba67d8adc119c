#include "engines/core/resnet/resnet.h"

#include <string.h>

__thread float (*resnet_stand_in)(int size, const uint8_t *inputs, float *logits);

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
    if (resnet_stand_in)
        return resnet_stand_in(size, inputs, logits);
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
