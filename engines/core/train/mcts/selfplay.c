#include "engines/core/train/trainer.h"

#include <math.h>

#include "search_hooks.h"

// A game is adjudicated once both sides have been sure of the winner for a few plies. One in
// PLAYED_OUT goes on to the end, with less thought, so that the net learns how to finish.
enum { SURE_PLIES = 4, PLAYED_OUT = 16 };
static const float SURE = 0.96F;

// Before that, a game is broken off at one ply in so many, and keeps the search's value. Otherwise
// a large board's opening, which no small board teaches, would be little of what is learnt.
enum { BROKEN_OFF = 80 };

enum { NODES_PER_MEGABYTE = 500 };

static int draw_length(Random *random) {
    int plies = 1;
    while (plies < MOST_SAMPLES && random_below(random, BROKEN_OFF) > 0)
        plies++;
    return plies;
}

static void start_sample(Sample *sample, const Position *position) {
    *sample = (Sample){0};
    FILE *out = must_exist(fmemopen(sample->fen, sizeof sample->fen - 1, "w"));
    position_write(out, position);
    fclose(out);
}

// Each target is corrected by how much the next one differed from what the move played had
// promised. So what a move lost by exploring is not charged to the position before it.
static void blend_values(Sample *samples, const float *promised, int count) {
    for (int i = count - 2; i >= 0; i--) {
        float surprise = 1 - samples[i + 1].chance - promised[i];
        samples[i].chance = fminf(fmaxf(samples[i].chance + MCTS_TUNING.lambda * surprise, 0), 1);
    }
}

int selfplay_game(const Position *start, const GamePlan *plan, Sample samples[MOST_SAMPLES]) {
    Memory memory = memory_for(1 + plan->nodes / NODES_PER_MEGABYTE);
    Random random = random_seeded(plan->seed);
    Position opening[LONGEST_OPENING + 1] = {*start};
    Position position = opening[play_opening(opening, plan, &random)];
    bool plays_out = random_below(&random, PLAYED_OUT) == 0;
    float promised[MOST_SAMPLES];
    int count = 0, length = plays_out ? MOST_SAMPLES : draw_length(&random);
    for (int sure = 0; position_result(&position) == RESULT_NONE && count < length &&
                       (plays_out || sure < SURE_PLIES);
         count++) {
        Position parent = position;
        Search search;
        search_init(&search, &parent, &memory, &random);
        Sample *sample = &samples[count];
        start_sample(sample, &parent);
        promised[count] = gumbel_search(&search, plan->nodes / (sure < SURE_PLIES ? 1 : 2), sample);
        position_play(&position, &parent, search.result.best);
        sure = fmaxf(sample->chance, 1 - sample->chance) > SURE ? sure + 1 : 0;
    }
    memory_release(&memory);
    blend_values(samples, promised, count);
    return count;
}

float selfplay_imbalance(const Position *position) {
    PolicyValue evaluation;
    hook_evaluate(position, &evaluation);
    return fabsf(evaluation.chance - 0.5F);
}
