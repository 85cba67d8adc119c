#include "engines/core/train/alphabeta/sample.h"
#include "symmetry.h"

// Each position teaches the net about any of its 32 images.
void prepare_sample(Sample *sample, Random *random) {
    int symmetry = random_below(random, SYMMETRIES), source = sample->best / CELLS;
    const uint8_t *image = CELL_IMAGE[symmetry];
    sample->position = position_image(&sample->position, symmetry);
    sample->best =
        (Move)(CELLS * (source < CELLS ? image[source] : source) + image[sample->best % CELLS]);
}
