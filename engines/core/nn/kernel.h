// Hints to the compiler for kernels, the innermost loops of a net.
#pragma once

// Sums stay in registers only if their loops have constant bounds.
#define INLINED inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 24")
#define NOT_UNROLLED _Pragma("GCC unroll 1") // gcc would unroll a short loop before vectorising it

// A browser's compiler has fewer registers to give, and spills the sums of a larger block.
#ifdef __wasm__
enum { HAS_FEW_REGISTERS = 1 };
#define PARTLY_UNROLLED NOT_UNROLLED
#else
enum { HAS_FEW_REGISTERS = 0 };
#define PARTLY_UNROLLED _Pragma("GCC unroll 4")
#endif

// Checking each load would make a sanitized build too slow to play. A kernel's inputs are checked
// where they are filled.
#define UNCHECKED __attribute__((no_sanitize("address", "thread", "undefined")))

#define KERNEL UNCHECKED static INLINED

// The instructions that multiply bytes take four inputs to each output at a time.
enum { QUAD = 4 };
