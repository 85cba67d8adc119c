// The engine's own answers, for the tests to hold the models against. It joins a game's trainer.
#include "engines/core/train/trainer.h"

#ifdef SAMPLES_HAVE_FENS
#include "search_hooks.h"

// Replaces the sample's targets by the net's value, and its priors for the likeliest moves.
int probe_net(Sample *sample) {
    Position position;
    PolicyValue answer;
    if (!trainer_parse(sample->fen, &position))
        return FAILED;
    hook_evaluate(&position, &answer);
    RatedMove order[MAX_MOVES];
    for (int i = 0; i < answer.count; i++)
        order[i] = (RatedMove){(Move)i, (int)(1e9F * answer.priors[i])};
    sample->chance = answer.chance;
    memset(sample->targets, 0, sizeof sample->targets);
    for (int i = 0; i < min(answer.count, SAMPLE_MOVES); i++) {
        int index = pick_best(order, i, answer.count);
        sample->moves[i] = answer.moves[index];
        sample->targets[i].share = answer.priors[index];
    }
    return 0;
}
#else
#include "engines/core/alphabeta/hooks.h"
#include "engines/core/nnue/nnue.h"

// Makes the move at `index` the sample's best. Gives that move's logit, the value and the spread in
// the image that trainer_encode takes with this seed. Returns whether there is such a move.
int probe_net(Sample *sample, int index, int seed, float answers[3]) {
    Sample image = *sample;
    Random random = random_seeded((uint64_t)seed);
    RatedMove moves[MAX_MOVES];
    prepare_sample(&image, &random);
    if (index >= hook_moves(&image.position, moves))
        return false;
    *sample = image;
    sample->best = moves[index].move;
    image = *sample;
    random = random_seeded((uint64_t)seed);
    prepare_sample(&image, &random);
    RatedMove best = {image.best};
    nnue_rate_moves(&image.position, &best, 1);
    NnueValue net = nnue_value(&image.position);
    answers[0] = (float)best.rating / NNUE_UNIT;
    answers[1] = (float)net.value / NNUE_UNIT;
    answers[2] = (float)net.spread / NNUE_UNIT;
    return true;
}
#endif
