// Which vector instructions to use. A source file chooses them only by the compiler's flags. For
// x86-64 the Makefile compiles some files more than once, each time with other flags and under
// other names, and this says which copy to call. Every copy gives the same answers.
#pragma once

// Each holds those before it.
typedef enum { SET_PORTABLE, SET_AVX2, SET_VNNI } InstructionSet;

// The widest that this processor can run, unless PLYWOOD_PORTABLE is set.
InstructionSet widest_instruction_set(void);
