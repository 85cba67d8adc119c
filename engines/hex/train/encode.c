#include "engines/core/train/trainer.h"
#include "nn/features.h"

// Half a turn of the board changes nothing about the game, and gives a second sample for free.
static int turned(const Position *position, int cell) {
    return cell_at(position->size + 1, position->size + 1) - cell;
}

static Position half_turn(const Position *position) {
    Position image;
    position_clear(&image, position->size);
    image.side = position->side;
    for (int side = BLACK; side <= WHITE; side++) {
        Move stones[MAX_CELLS];
        for (int i = cells_list(tiles_of(position, side), stones) - 1; i >= 0; i--)
            place_stone(&image, side, turned(position, stones[i]));
    }
    return image;
}

uint8_t *encode_sample(const Position *position, const Sample *sample, Random *random,
                       uint8_t *inputs, MoveTarget *targets) {
    bool turns = random_below(random, 2);
    Position image = turns ? half_turn(position) : *position;
    write_features(&image, (Features *)inputs);
    for (int i = 0; i < SAMPLE_MOVES && sample->targets[i].share > 0; i++) {
        int cell = turns ? turned(position, sample->moves[i]) : sample->moves[i];
        targets[net_index(&image, cell)] = sample->targets[i];
    }
    return inputs + position->size * position->size * sizeof(Features);
}
