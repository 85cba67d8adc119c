// For kernels, whose sums stay in registers only if their loops have constant bounds.
#pragma once

#define INLINED inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 24")
#define NOT_UNROLLED _Pragma("GCC unroll 1") // gcc would unroll a short loop before vectorising it
