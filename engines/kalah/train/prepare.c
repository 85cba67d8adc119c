#include "engines/core/train/alphabeta/sample.h"
#include "nn/features.h"

// The net learns what is still to be gained.
void prepare_sample(Sample *sample, Random *random) {
    (void)random;
    sample->value = (sample->value - (float)position_margin(&sample->position)) / STONES_PER_UNIT;
}
