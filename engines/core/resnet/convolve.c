#include "engines/core/resnet/convolve.h"

#include "engines/core/instruction_set.h"
#include "protocol/base/base.h"

// Plain C: gathers what a filter sees into one row, and takes its dot product with each output's.
UNCHECKED static void convolve_portable(const Convolution *layer, const Layout *layout) {
    enum { AT_ONCE = 4 };
    // Knowing that there is no remainder lets the compiler vectorise the loops.
    int inputs = layer->inputs & -CHANNEL_STEP, length = TAPS * inputs & -CHANNEL_STEP;
    int16_t seen[TAPS * MOST_CHANNELS] = {0};
    for (const int16_t *cell = layout->cells; cell < layout->cells + layout->area; cell++) {
        for (int tap = 0; tap < TAPS; tap++) {
            const uint8_t *in = layer->in + (*cell + tap_offset(layout, tap)) * inputs;
            for (int i = 0; i < inputs; i++)
                seen[tap * inputs + i] = in[i];
        }
        for (int first = 0; first < layer->outputs; first += AT_ONCE) {
            int32_t sums[AT_ONCE] = {0};
            for (int i = 0; i < length; i++) {
                UNROLLED
                for (int k = 0; k < AT_ONCE; k++)
                    sums[k] += seen[i] * layer->rows[(first + k) * length + i];
            }
            uint8_t *out = layer->out + *cell * layer->outputs + first;
            for (int k = 0; k < AT_ONCE; k++) {
                int sum = ((int16_t)sums[k] + layer->biases[first + k]) >> WEIGHT_BITS;
                out[k] = (uint8_t)clamp(sum + layer->skips * out[k], 0, CEILING);
            }
        }
    }
}

int list_kernels(Kernel kernels[MOST_KERNELS]) {
    int count = 0;
#if defined(WITH_X86_KERNELS)
    InstructionSet widest = widest_instruction_set();
    if (widest >= SET_VNNI)
        kernels[count++] = vnni_convolve_vector;
    if (widest >= SET_AVX2)
        kernels[count++] = avx2_convolve_vector;
#elif defined(HAS_VECTOR_KERNEL)
    kernels[count++] = convolve_vector;
#endif
    kernels[count++] = convolve_portable;
    return count;
}
