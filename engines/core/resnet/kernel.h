// The loops of a convolution, which convolve.c includes once for each set of instructions. It first
// defines:
//
//   NAME(word)   the word with the set's own suffix
//   TARGET       the attributes of its functions
//   NAME(Sums)   a vector with the sums of NAME(LANES) outputs
//   NAME(multiply_add)(sums, quad, weights)      adds four inputs times their weights to each sum
//   NAME(finish)(sums, biases, skips, out)       rounds, clips and stores them
//   NAME(parts)(outputs)                         how many vectors to a cell its registers hold

#define FINISH NAME(finish)

// Register blocking: the sums of TILE cells and `parts` vectors of outputs stay in registers, so
// each weight and each input that is loaded serves several of them.
TARGET static INLINED void NAME(convolve_tile)(const Convolution *layer, const Layout *layout,
                                               int first, int output, int parts) {
    NAME(Sums) sums[TILE * MOST_PARTS] = {0};
    const int8_t *weights = layer->weights + output * QUAD;
    const Quad *cells[TILE];
    long quads = layer->inputs / QUAD, stride = layer->outputs * QUAD;
    UNROLLED
    for (int i = 0; i < TILE; i++)
        cells[i] = (const Quad *)layer->in + layout->cells[first + i] * quads;
    for (int tap = 0; tap < TAPS; tap++) {
        long start = tap_offset(layout, tap) * quads;
        for (long quad = start; quad < start + quads; quad++, weights += stride) {
            UNROLLED
            for (int i = 0; i < TILE * parts; i++)
                sums[i] = NAME(multiply_add)(sums[i], cells[i / parts][quad],
                                             weights + i % parts * NAME(LANES) * QUAD);
        }
    }
    UNROLLED
    for (int i = 0; i < TILE * parts; i++) {
        int channel = output + i % parts * NAME(LANES);
        if (first + i / parts < layout->area)
            FINISH(sums[i], layer->biases + channel, layer->skips,
                   layer->out + layout->cells[first + i / parts] * layer->outputs + channel);
    }
}

TARGET FEW_COUNTERS static void NAME(convolve)(const Convolution *shared, const Layout *layout) {
    const Convolution layer = *shared; // a copy, which the stores of bytes cannot alias
    int parts = NAME(parts)(layer.outputs);
    for (int output = 0; output < layer.outputs; output += parts * NAME(LANES))
        for (int first = 0; first < layout->area; first += TILE)
            WITH_PARTS(parts, NAME(convolve_tile), &layer, layout, first, output);
}

#undef FINISH
#undef NAME
#undef TARGET
