// On x86-64 the Makefile compiles each engine twice, the second time for AVX2 and BMI2, and renames
// each copy's main. This picks the copy that the processor can run. Both give the same answers.
#include <stdlib.h>

int main_portable(int argc, char **argv);
int main_avx2(int argc, char **argv);

int main(int argc, char **argv) {
#ifdef WITH_AVX2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
        !getenv("PLYWOOD_PORTABLE"))
        return main_avx2(argc, argv);
#endif
    return main_portable(argc, argv);
}
