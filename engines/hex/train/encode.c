// Turns samples of self-play into what the resnet's learner needs.
#include "engines/core/train/trainer.h"
#include "nn/features.h"
#include "symmetry.h"

// Half a turn of the board changes nothing about the game, and gives a second sample for free.
static void encode_sample(const Position *position, const Sample *sample, bool turns,
                          Features *inputs, MoveTarget *targets) {
    Position image = *position;
    if (turns)
        half_turn(&image, position);
    write_features(&image, inputs);
    for (int i = 0; i < SAMPLE_MOVES && sample->targets[i].share > 0; i++) {
        if (sample->moves[i] == SWAP) // the net knows only the cells
            continue;
        int cell = turns ? turned_cell(position, sample->moves[i]) : sample->moves[i];
        targets[net_index(&image, cell)] = sample->targets[i];
    }
}

// The net's inputs and its targets for each sample. The samples must be of one size of board, and
// `targets` starts as zeros.
int trainer_encode(const Sample *samples, int count, uint64_t seed, Features *inputs,
                   MoveTarget *targets, float *chances) {
    Random random = random_seeded(seed);
    for (int i = 0; i < count; i++) {
        Position position;
        if (!trainer_parse(samples[i].fen, &position))
            return FAILED;
        encode_sample(&position, &samples[i], random_below(&random, 2), inputs, targets);
        inputs += position.size * position.size;
        targets += position.size * position.size;
        chances[i] = samples[i].chance;
    }
    return 0;
}
