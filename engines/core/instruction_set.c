#include "engines/core/instruction_set.h"

#include <stdlib.h>

#ifdef __x86_64__
#include <cpuid.h>

// The bits of XCR0 that say which registers the system saves between threads.
enum { AVX_REGISTERS = 0x06, AVX512_REGISTERS = 0xE6 };

// __builtin_cpu_supports would do, but it needs a runtime library that some linkers lack.
static InstructionSet ask_processor(void) {
    unsigned a, b, c, d, saved;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE) ||
        !__get_cpuid_count(7, 0, &a, &b, &c, &d))
        return SET_PORTABLE;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    if (!(b & bit_AVX2) || !(b & bit_BMI2) || (saved & AVX_REGISTERS) != AVX_REGISTERS)
        return SET_PORTABLE;
    if (!(c & bit_AVX512VNNI) || (saved & AVX512_REGISTERS) != AVX512_REGISTERS)
        return SET_AVX2;
    return SET_VNNI;
}
#else
static InstructionSet ask_processor(void) {
    return SET_PORTABLE;
}
#endif

InstructionSet widest_instruction_set(void) {
    return getenv("PLYWOOD_PORTABLE") ? SET_PORTABLE : ask_processor();
}
