// Exponentials and logarithms in plain arithmetic. They are faster than libm's, and give the same
// bits on every system, so a search repeats exactly anywhere.
#pragma once

#include <stdint.h>
#include <string.h>

// e to the x, within 0.02%.
static inline float quick_exp(float x) {
    float power = (x < -60 ? -60 : x > 60 ? 60 : x) * 1.442695F + 127;
    int32_t whole = (int32_t)power, bits = whole << 23;
    float part = power - (float)whole, scale;
    memcpy(&scale, &bits, sizeof scale);
    return scale * (1 + part * (0.695502F + part * (0.2262698F + part * 0.078024F)));
}

// The natural logarithm of a positive number, within 0.01.
static inline float quick_log(float x) {
    int32_t bits;
    memcpy(&bits, &x, sizeof bits);
    float part = (float)(bits & 0x7FFFFF) / 0x800000;
    return 0.693147F * ((float)((bits >> 23) - 127) + part * (1.3466F - 0.3466F * part));
}

// The logistic function.
static inline float chance_of(float log_odds) {
    return 1 / (1 + quick_exp(-log_odds));
}

// Where the first of the largest lies, among numbers that are not negative. Their bits sort as they
// do, and a compiler will vectorise a maximum of integers, though not one of floats.
static inline int index_of_most(const float *values, int count) {
    int64_t most = 0;
    for (int i = 0; i < count; i++) {
        int32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        int64_t ranked = (int64_t)bits << 32 | (uint32_t)~i;
        most = ranked > most ? ranked : most;
    }
    return (int)~(uint32_t)most;
}

// Turns logits into probabilities.
static inline void softmax(float *values, int count) {
    float top = values[0], sum = 0;
    for (int i = 1; i < count; i++)
        top = values[i] > top ? values[i] : top;
    for (int i = 0; i < count; i++)
        values[i] = quick_exp(values[i] - top);
    for (int i = 0; i < count; i++)
        sum += values[i];
    for (int i = 0; i < count; i++)
        values[i] /= sum;
}
