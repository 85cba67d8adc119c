#include "engines/core/train/alphabeta/encode.h"

#include "engines/core/alphabeta/hooks.h"

const Layout LAYOUT = {
    sizeof(Sample), SLOTS, FEATURES, MOVE_SLOTS, MOVE_FEATURES, NNUE_WIDTH, NNUE_HIDDEN, CHOICES,
#ifdef SCORED_BY_MARGIN
    true,
#endif
};

static void encode_position(const Position *position, int32_t encoded[SLOTS]) {
    uint16_t features[SLOTS];
    int slots = position_features(position, features);
    for (int slot = 0; slot < SLOTS; slot++)
        encoded[slot] = slot < slots ? features[slot] : FEATURES;
}

static void encode_choices(const Sample *sample, Random *random,
                           uint8_t choices[CHOICES][MOVE_SLOTS]) {
    RatedMove others[MAX_MOVES], chosen[CHOICES] = {{sample->best}};
    int left = hook_moves(&sample->position, others), count = 1;
    while (left > 0 && count < CHOICES) {
        RatedMove *drawn = &others[random_below(random, left--)];
        if (drawn->move != sample->best)
            chosen[count++] = *drawn;
        *drawn = others[left];
    }
    memset(choices, MOVE_FEATURES, sizeof(uint8_t[CHOICES][MOVE_SLOTS]));
    move_features(&sample->position, chosen, count, choices);
}

void trainer_encode(const Sample *samples, int count, uint64_t seed, int32_t features[][SLOTS],
                    uint8_t choices[][CHOICES][MOVE_SLOTS], float *values) {
    Random random = random_seeded(seed);
    for (int i = 0; i < count; i++) {
        Sample sample = samples[i];
        prepare_sample(&sample, &random);
        encode_position(&sample.position, features[i]);
        encode_choices(&sample, &random, choices[i]);
        values[i] = sample.value;
    }
}

void trainer_write_fen(const Sample *sample, char fen[FEN_SIZE]) {
    FILE *out = must_exist(fmemopen(fen, FEN_SIZE, "w"));
    position_write(out, &sample->position);
    fclose(out);
}
