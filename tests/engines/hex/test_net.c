#include "engines/core/resnet/convolve.h"
#include "nn/net.h"
#include "protocol/os/aligned.h"
#include "tests/engines/core/fixture.h"

enum { MOST_WEIGHTS = TAPS * MOST_CHANNELS * MOST_CHANNELS };

// Weights this large overflow 16 bits, where the kernels must agree too.
static Convolution random_layer(int inputs, int outputs, int range, Random *random) {
    static _Alignas(64) int8_t weights[MOST_WEIGHTS];
    static int32_t biases[MOST_CHANNELS];
    int length = TAPS * inputs;
    for (int out = 0; out < outputs; out++) {
        biases[out] = random_below(random, 8192) - 4096;
        for (int in = 0; in < length; in++) {
            int weight = random_below(random, 2 * range + 1) - range;
            weights[(in / QUAD * outputs + out) * QUAD + in % QUAD] = (int8_t)weight;
        }
    }
    return (Convolution){inputs, outputs, weights, biases, .skips = random_below(random, 2)};
}

// What convolution.h says that a layer does, one output at a time.
static void convolve_plainly(const Convolution *layer, const Layout *layout) {
    for (const int16_t *cell = layout->cells; cell < layout->cells + layout->area; cell++)
        for (int output = 0; output < layer->outputs; output++) {
            int sum = 0;
            for (int tap = 0, row = 0; tap < TAPS; tap++) {
                const uint8_t *in = layer->in + (*cell + tap_offset(layout, tap)) * layer->inputs;
                for (int i = 0; i < layer->inputs; i++, row++)
                    sum +=
                        in[i] *
                        layer->weights[(row / QUAD * layer->outputs + output) * QUAD + row % QUAD];
            }
            uint8_t *out = layer->out + *cell * layer->outputs + output;
            sum = ((int16_t)sum + layer->biases[output]) >> WEIGHT_BITS;
            *out = (uint8_t)clamp(sum + layer->skips * *out, 0, CEILING);
        }
}

TEST(every_kernel_gives_the_same_bytes) {
    static _Alignas(64) uint8_t in[PLANE_CELLS * MOST_CHANNELS], out[MOST_KERNELS + 1][sizeof in];
    Random random = random_seeded(1);
    for (size_t i = 0; i < sizeof in; i++)
        in[i] = (uint8_t)random_below(&random, CEILING + 1);
    Kernel kernels[MOST_KERNELS + 1] = {convolve_plainly};
    int count = 1 + list_kernels(kernels + 1);
    for (int size = 2; size <= MAX_SIZE; size++) {
        Layout layout = layout_of(size);
        Convolution layer =
            random_layer(CHANNEL_STEP * (1 + size % 4), CHANNEL_STEP * (1 + size % 5),
                         size % 3 ? 10 : CEILING, &random);
        for (int i = 0; i < count; i++) {
            layer.in = in;
            layer.out = memcpy(out[i], in, sizeof in);
            kernels[i](&layer, &layout);
            ck_assert_mem_eq(out[i], out[0], sizeof in);
        }
        ck_assert_mem_ne(out[0], in, sizeof in);
    }
}

// The sparse kernel counts on the zeros round the board. Large biases try its 16-bit rounding.
TEST(skipping_zeros_gives_the_same_bytes) {
    static _Alignas(64) uint8_t in[PLANE_CELLS * MOST_CHANNELS], out[2][sizeof in];
    Random random = random_seeded(2);
    Kernel kernels[MOST_KERNELS];
    int count = list_kernels(kernels);
    for (int size = 2; size <= MAX_SIZE; size++) {
        Layout layout = layout_of(size);
        Convolution layer = random_layer(CHANNEL_STEP * (1 + size % 8), SLICE * (1 + size % 3),
                                         size % 4 ? 10 : CEILING, &random);
        ((int32_t *)layer.biases)[size] *= 5000;
        memset(in, 0, sizeof in);
        for (int i = 0; i < layout.area * layer.inputs; i++)
            in[layout.cells[i / layer.inputs] * layer.inputs + i % layer.inputs] =
                (uint8_t)max(random_below(&random, 4 * CEILING + 1) - 3 * CEILING, 0);
        layer.in = in;
        layer.sparse = sparse_weights(&layer);
        layer.out = memcpy(out[0], in, sizeof in);
        convolve_plainly(&layer, &layout);
        for (int i = 0; i < count; i++) {
            layer.out = memcpy(out[1], in, sizeof in);
            kernels[i](&layer, &layout);
            ck_assert_mem_eq(out[1], out[0], sizeof in);
        }
        aligned_free((void *)layer.sparse);
    }
}

TEST(the_net_sees_both_colours_alike) {
    PolicyValue black, white;
    net_evaluate(MAIN_NET, position_of("fen ...../..w../.b.../...../..... b"), &black);
    net_evaluate(MAIN_NET, position_of("fen ...../..w../.b.../...../..... w"), &white);
    ck_assert(black.chance == white.chance);
}

TEST(a_cached_answer_is_the_fresh_one) {
    PolicyValue fresh = {0}, cached = {0};
    net_evaluate(MAIN_NET, position_of("startpos moves c2 f6"), &fresh);
    net_evaluate(MAIN_NET, position_of("startpos moves c2 f6"), &cached);
    ck_assert_mem_eq(&fresh, &cached, sizeof fresh);
}

TEST(the_net_knows_a_central_opening_from_one_at_the_edge) {
    PolicyValue central, edge;
    net_evaluate(MAIN_NET, position_of("startpos moves f6"), &central);
    net_evaluate(MAIN_NET, position_of("startpos moves c1"), &edge);
    ck_assert(central.chance < 0.4F && edge.chance > 0.6F);
}
