// A convolution that skips the inputs which are zero. Where the dense kernel gathers an output from
// all the inputs around it, this scatters each input that counts to the outputs around it.
#pragma once

#include "engines/core/nn/vector.h"
#include "engines/core/resnet/convolution.h"

// One pass over the board makes SPAN outputs of each cell, in as many vectors as the registers hold
// for all the taps.
enum { SPAN_PARTS = HAS_FEW_REGISTERS ? 1 : 2, SPAN = SPAN_PARTS * SHORT_LANES };
typedef UnsignedShorts Span[SPAN_PARTS];

// A bit for each channel of a cell that is not zero.
enum { MASK_BITS = 64 };
typedef uint64_t Mask[MOST_CHANNELS / MASK_BITS];

KERNEL void find_nonzero(const uint8_t *in, int inputs, Mask mask) {
    memset(mask, 0, sizeof(Mask));
    for (unsigned i = 0; i < (unsigned)inputs; i += SHORT_LANES)
        mask[i / MASK_BITS] |= (uint64_t)lane_bits(load_shorts((const int8_t *)in + i) > 0)
                               << i % MASK_BITS;
}

// Adds what one cell's inputs give to the totals of the cells whose taps lie on it.
KERNEL void scatter(const uint8_t *in, const Mask mask, const int16_t *weights,
                    const int offsets[TAPS], Span *totals) {
    UnsignedShorts sums[TAPS * SPAN_PARTS] = {0};
    for (size_t first = 0; first < MOST_CHANNELS; first += MASK_BITS)
        for (uint64_t bits = mask[first / MASK_BITS]; bits; bits &= bits - 1) {
            size_t input = first + (size_t)__builtin_ctzll(bits);
            UnsignedShorts value = (UnsignedShorts){0} + in[input];
            const UnsignedShorts *filter = (const void *)(weights + input * TAPS * SLICE);
            __asm__("" : "+r"(filter)); // or gcc spends a register on each offset from it
            UNROLLED
            for (int i = 0; i < TAPS * SPAN_PARTS; i++)
                sums[i] += value * filter[i / SPAN_PARTS * (SLICE / SHORT_LANES) + i % SPAN_PARTS];
        }
    UNROLLED
    for (int i = 0; i < TAPS * SPAN_PARTS; i++)
        totals[-offsets[i / SPAN_PARTS]][i % SPAN_PARTS] += sums[i];
}

// A sum and its bias may not fit 16 bits, so their whole parts and fractions are added apart.
KERNEL void finish_span(const Convolution *layer, const Layout *layout, int output,
                        const Span *totals) {
    enum { FRACTION = WEIGHT_UNIT - 1, SATURATING = 1024 };
    Shorts wholes[SPAN_PARTS], fractions[SPAN_PARTS], sums[SPAN_PARTS];
    for (int i = 0; i < SPAN; i++) {
        int32_t bias = layer->biases[output + i], whole = bias >> WEIGHT_BITS;
        whole = whole < -SATURATING ? -SATURATING : whole > SATURATING ? SATURATING : whole;
        wholes[i / SHORT_LANES][i % SHORT_LANES] = (int16_t)whole;
        fractions[i / SHORT_LANES][i % SHORT_LANES] = (int16_t)(bias & FRACTION);
    }
    for (const int16_t *cell = layout->cells; cell < layout->cells + layout->area; cell++) {
        int8_t *out = (int8_t *)layer->out + *cell * layer->outputs + output;
        UNROLLED
        for (int i = 0; i < SPAN_PARTS; i++) {
            Shorts total = (Shorts)totals[*cell][i];
            sums[i] = (total >> WEIGHT_BITS) + wholes[i] +
                      (((total & FRACTION) + fractions[i]) >> WEIGHT_BITS);
            if (layer->skips)
                sums[i] += load_shorts(out + i * SHORT_LANES);
        }
        Bytes bytes = clip(sums[0], sums[SPAN_PARTS - 1]);
        memcpy(out, &bytes, SPAN);
    }
}

KERNEL void convolve_sparse(const Convolution *layer, const Layout *layout) {
    const int16_t *cells = layout->cells;
    int inputs = layer->inputs, area = layout->area, offsets[TAPS];
    Mask masks[LARGEST_BOARD * LARGEST_BOARD];
    Span totals[PLANE_CELLS];
    for (int tap = 0; tap < TAPS; tap++)
        offsets[tap] = tap_offset(layout, tap);
    for (int i = 0; i < area; i++)
        find_nonzero(layer->in + cells[i] * inputs, inputs, masks[i]);
    for (int output = 0; output < layer->outputs; output += SPAN) {
        const int16_t *weights =
            layer->sparse + output / SLICE * inputs * TAPS * SLICE + output % SLICE;
        memset(totals, 0, (size_t)layout->extent * sizeof *totals);
        for (int i = 0; i < area; i++)
            scatter(layer->in + cells[i] * inputs, masks[i], weights, offsets, totals + cells[i]);
        finish_span(layer, layout, output, totals);
    }
}
