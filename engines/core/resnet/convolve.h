// The kernels that run a convolution, one for each set of instructions.
#pragma once

#include "engines/core/instruction_set.h"
#include "engines/core/resnet/convolution.h"

typedef void (*Kernel)(const Convolution *layer, const Layout *layout);

// For x86-64, the Makefile compiles convolve.c twice more, under the other two names.
void convolve(const Convolution *layer, const Layout *layout);
void convolve_avx2(const Convolution *layer, const Layout *layout);
void convolve_vnni(const Convolution *layer, const Layout *layout);

// Lists the kernels that this processor can run, fastest first, and returns how many.
enum { MOST_KERNELS = 3 };
static inline int list_kernels(Kernel kernels[MOST_KERNELS]) {
    int count = 0;
#ifdef WITH_X86_KERNELS
    if (widest_instruction_set() >= SET_VNNI)
        kernels[count++] = convolve_vnni;
    if (widest_instruction_set() >= SET_AVX2)
        kernels[count++] = convolve_avx2;
#endif
    kernels[count++] = convolve;
    return count;
}
