#include "engines/core/train/mcts/encode.h"
#include "nn/features.h"
#include "symmetry.h"

// Half a turn of the board changes nothing about the game, and gives a second sample for free.
uint8_t *encode_sample(const Position *position, const Sample *sample, Random *random,
                       uint8_t *inputs, MoveTarget *targets) {
    bool turns = random_below(random, 2);
    Position image = *position;
    if (turns)
        half_turn(&image, position);
    write_features(&image, (Features *)inputs);
    for (int i = 0; i < SAMPLE_MOVES && sample->targets[i].share > 0; i++) {
        int cell = turns ? turned_cell(position, sample->moves[i]) : sample->moves[i];
        targets[net_index(&image, cell)] = sample->targets[i];
    }
    return inputs + position->size * position->size * sizeof(Features);
}
