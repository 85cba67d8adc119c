// Turns samples into what scripts/training/nnue.py learns from.
#include "engines/core/alphabeta/hooks.h"
#include "engines/core/nnue/nnue.h"
#include "engines/core/train/trainer.h"

// The policy learns to pick the best move from among this many (a sampled softmax).
enum { CHOICES = MAX_MOVES < 12 ? MAX_MOVES : 12 };

const int LAYOUT[8] = {
    SLOTS, FEATURES, MOVE_SLOTS, MOVE_FEATURES, NNUE_WIDTH, NNUE_HIDDEN, CHOICES,
#ifdef SCORED_BY_MARGIN
    true,
#endif
};

#ifdef OBSERVATION_SIZE
#include "engines/core/observed/symmetry.h"

void prepare_sample(Sample *sample, Random *random) {
    apply_symmetry(&sample->position, &sample->best, random_below(random, SYMMETRIES));
}
#endif

static void encode_position(const Position *position, int32_t encoded[SLOTS]) {
    uint16_t features[SLOTS];
    int slots = position_features(position, features);
    for (int slot = 0; slot < SLOTS; slot++)
        encoded[slot] = slot < slots ? features[slot] : FEATURES;
}

static void encode_choices(const Sample *sample, Random *random,
                           int64_t encoded[MOVE_SLOTS][CHOICES]) {
    RatedMove others[MAX_MOVES], chosen[CHOICES] = {{sample->best}};
    int left = hook_moves(&sample->position, others), count = 1;
    while (left > 0 && count < CHOICES) {
        RatedMove *drawn = &others[random_below(random, left--)];
        if (drawn->move != sample->best)
            chosen[count++] = *drawn;
        *drawn = others[left];
    }
    MoveFeature features[CHOICES][MOVE_SLOTS];
    move_features(&sample->position, chosen, count, features);
    for (int slot = 0; slot < MOVE_SLOTS; slot++)
        for (int i = 0; i < CHOICES; i++)
            encoded[slot][i] = i < count ? features[i][slot] : MOVE_FEATURES;
}

// Each sample's features, and those of its best move and then of random others. Slots that are
// left over get FEATURES or MOVE_FEATURES. `values` gets what the net's value should be.
int trainer_encode(const Sample *samples, int count, uint64_t seed, int32_t features[][SLOTS],
                   int64_t choices[][MOVE_SLOTS][CHOICES], float *values) {
    Random random = random_seeded(seed);
    for (int i = 0; i < count; i++) {
        Sample sample = samples[i];
        prepare_sample(&sample, &random);
        encode_position(&sample.position, features[i]);
        encode_choices(&sample, &random, choices[i]);
        values[i] = sample.value;
    }
    return 0;
}
