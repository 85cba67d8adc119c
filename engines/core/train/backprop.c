#include "engines/core/train/backprop.h"

#ifndef __AVX512BF16__

bool backprop_is_supported(void) {
    return false;
}

#else

#include <immintrin.h>
#include <string.h>

#include "engines/core/resnet/convolve.h"

enum { LANES = 16, TILE_INPUTS = 8, RUN = CHANNEL_STEP / 2 };

// Two bfloats. One instruction multiplies 16 such pairs by another, and adds them to 16 sums.
typedef uint32_t __attribute__((may_alias)) Pair;

// A board with its border of zeros, laid out as the engine's planes are.
typedef struct {
    _Alignas(64) Pair pairs[PLANE_CELLS * MOST_CHANNELS];
} Padded;

bool backprop_is_supported(void) {
    return true;
}

static INLINED __m512 multiply_add(__m512 sums, Pair pair, const Pair *others) {
    return _mm512_dpbf16_ps(sums, (__m512bh)_mm512_set1_epi32((int)pair),
                            (__m512bh)_mm512_loadu_si512(others));
}

static INLINED __m512i load_widened(const Bfloat *from) {
    return _mm512_cvtepu16_epi32(_mm256_loadu_si256((const __m256i *)from));
}

static INLINED __m512 load(const Bfloat *from) {
    return (__m512)_mm512_slli_epi32(load_widened(from), 16);
}

static INLINED void store(Bfloat *to, __m512 values) {
    _mm256_storeu_si256((__m256i *)to, (__m256i)_mm512_cvtneps_pbh(values));
}

// One board's convolution. Without biases, the sums are stored as they are.
typedef struct {
    Layout layout;
    int inputs, outputs;
    const Pair *in, *weights;
    const float *biases;
    const Bfloat *skip;
    Bfloat *out;
} Pass;

static INLINED void finish(const Pass *job, int cell, int output, __m512 sums) {
    int index = cell * job->outputs + output;
    if (job->biases) {
        sums += _mm512_loadu_ps(job->biases + output);
        if (job->skip)
            sums += load(job->skip + index);
        sums = _mm512_roundscale_ps(sums * (float)UNIT + 0.5F, _MM_FROUND_TO_NEG_INF);
        sums = _mm512_min_ps(_mm512_max_ps(sums, _mm512_setzero_ps()), _mm512_set1_ps(CEILING));
        sums *= 1.0F / UNIT;
    }
    store(job->out + index, sums);
}

// Register blocking: the sums of TILE cells and `parts` vectors of outputs stay in registers.
static INLINED void convolve_tile(const Pass *job, int first, int output, int parts) {
    __m512 sums[TILE * MOST_PARTS] = {0};
    const Pair *weights = job->weights + output;
    long pairs = job->inputs / 2, stride = job->outputs;
    for (int tap = 0; tap < TAPS; tap++)
        for (long start = 0; start < pairs; start += RUN) {
            const Pair *seen = job->in + tap_offset(&job->layout, tap) * pairs + start;
            UNROLLED
            for (int pair = 0; pair < RUN; pair++, weights += stride) {
                UNROLLED
                for (int i = 0; i < TILE * parts; i++)
                    sums[i] = multiply_add(
                        sums[i], seen[job->layout.cells[first + i / parts] * pairs + pair],
                        weights + i % parts * LANES);
            }
        }
    UNROLLED
    for (int i = 0; i < TILE * parts; i++)
        if (first + i / parts < job->layout.area)
            finish(job, first + i / parts, output + i % parts * LANES, sums[i]);
}

FEW_COUNTERS __attribute__((noinline)) static void convolve_board(const Pass *job) {
    int parts = parts_of(job->outputs);
    for (int output = 0; output < job->outputs; output += parts * LANES)
        for (int first = 0; first < job->layout.area; first += TILE)
            WITH_PARTS(parts, convolve_tile, job, first, output);
}

static void convolve_boards(const LayerShape *shape, Pass job, const Bfloat *in) {
    Padded padded;
    int area = job.layout.area, pairs = job.inputs / 2;
    memset(&padded, 0, (size_t)job.layout.extent * pairs * sizeof(Pair));
    job.in = padded.pairs;
    for (int board = 0; board < shape->boards; board++) {
        for (int cell = 0; cell < area; cell += shape->size, in += shape->size * job.inputs)
            memcpy(padded.pairs + job.layout.cells[cell] * pairs, in,
                   (size_t)shape->size * pairs * sizeof(Pair));
        convolve_board(&job);
        job.out += area * job.outputs;
        job.skip = job.skip ? job.skip + area * job.outputs : NULL;
        job.biases = job.biases ? job.biases + job.outputs : NULL;
    }
}

void backprop_forward(const LayerShape *shape, const Bfloat *in, const Bfloat *weights,
                      const float *biases, const Bfloat *skip, Bfloat *out) {
    Pass job = {layout_of(shape->size),
                shape->inputs,
                shape->outputs,
                .weights = (const Pair *)weights,
                biases,
                skip,
                out};
    convolve_boards(shape, job, in);
}

// The gradient of a convolution's input is a convolution too, with the filters reversed.
void backprop_inputs(const LayerShape *shape, const Bfloat *sum_gradient, const Bfloat *reversed,
                     Bfloat *in_gradient) {
    Pass job = {layout_of(shape->size), shape->outputs, shape->inputs,
                .weights = (const Pair *)reversed, .out = in_gradient};
    convolve_boards(shape, job, sum_gradient);
}

// The rounding is ignored (the straight-through estimator). A channel at its ceiling may still be
// pulled down.
void backprop_clip(const LayerShape *shape, const Bfloat *out, const Bfloat *out_gradient,
                   Bfloat *sum_gradient, float *bias_gradient) {
    const __m512 zero = _mm512_setzero_ps(), top = _mm512_set1_ps((float)CEILING / UNIT);
    int board_size = shape->size * shape->size * shape->outputs;
    for (int board = 0; board < shape->boards; board++)
        for (int output = 0; output < shape->outputs; output += LANES) {
            __m512 total = zero;
            for (int i = board * board_size + output; i < (board + 1) * board_size;
                 i += shape->outputs) {
                __m512 value = load(out + i), gradient = load(out_gradient + i);
                __mmask16 passes =
                    _mm512_cmplt_ps_mask(zero, value) &
                    (_mm512_cmplt_ps_mask(value, top) | _mm512_cmplt_ps_mask(zero, gradient));
                gradient = _mm512_maskz_mov_ps(passes, gradient);
                store(sum_gradient + i, gradient);
                total += gradient;
            }
            _mm512_storeu_ps(bias_gradient + board * shape->outputs + output, total);
        }
}

// A weight's gradient is a sum over cells, so each pair is the same cell of two boards.
static void interleave(const Layout *layout, int channels, const Bfloat *boards, Padded *padded) {
    const Bfloat *second = boards + layout->area * channels;
    for (int cell = 0; cell < layout->area; cell++)
        for (int i = 0; i < channels; i += LANES)
            _mm512_storeu_si512(padded->pairs + layout->cells[cell] * channels + i,
                                load_widened(boards + cell * channels + i) |
                                    (__m512i)load(second + cell * channels + i));
}

static INLINED void correlate_tile(const LayerShape *shape, const Layout *layout, const Pair *in,
                                   const Pair *gradient, float *out, int parts) {
    __m512 sums[TILE_INPUTS * MOST_PARTS];
    UNROLLED
    for (int i = 0; i < TILE_INPUTS * parts; i++)
        sums[i] = _mm512_loadu_ps(out + i / parts * shape->outputs + i % parts * LANES);
    for (int cell = 0; cell < layout->area; cell++) {
        const Pair *seen = in + layout->cells[cell] * shape->inputs;
        const Pair *slopes = gradient + layout->cells[cell] * shape->outputs;
        UNROLLED
        for (int i = 0; i < TILE_INPUTS * parts; i++)
            sums[i] = multiply_add(sums[i], seen[i / parts], slopes + i % parts * LANES);
    }
    UNROLLED
    for (int i = 0; i < TILE_INPUTS * parts; i++)
        _mm512_storeu_ps(out + i / parts * shape->outputs + i % parts * LANES, sums[i]);
}

void backprop_weights(const LayerShape *shape, const Bfloat *in, const Bfloat *sum_gradient,
                      float *weight_gradient) {
    Layout layout = layout_of(shape->size);
    Padded inputs, slopes;
    int parts = parts_of(shape->outputs);
    memset(&inputs, 0, (size_t)layout.extent * shape->inputs * sizeof(Pair));
    for (int board = 0; board < shape->boards; board += 2) {
        interleave(&layout, shape->inputs, in + board * layout.area * shape->inputs, &inputs);
        interleave(&layout, shape->outputs, sum_gradient + board * layout.area * shape->outputs,
                   &slopes);
        for (int output = 0; output < shape->outputs; output += parts * LANES)
            for (int input = 0; input < shape->inputs; input += TILE_INPUTS)
                for (int tap = 0; tap < TAPS; tap++)
                    WITH_PARTS(parts, correlate_tile, shape, &layout,
                               inputs.pairs + tap_offset(&layout, tap) * shape->inputs + input,
                               slopes.pairs + output,
                               weight_gradient + (tap * shape->inputs + input) * shape->outputs +
                                   output);
    }
}

#endif
