#include "engines/core/train/mcts/encode.h"

#include "engines/core/train/trainer.h"

bool trainer_encode(const Sample *samples, int count, uint64_t seed, uint8_t *inputs,
                    MoveTarget *targets, int moves_each) {
    Random random = random_seeded(seed);
    for (int i = 0; i < count; i++) {
        Position position;
        if (!trainer_parse(samples[i].fen, &position))
            return false;
        inputs = encode_sample(&position, &samples[i], &random, inputs, targets + i * moves_each);
    }
    return true;
}
