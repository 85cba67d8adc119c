#include "engines/core/train/selfplay.h"

#include <math.h>

#include "engines/core/train/mcts/gumbel.h"
#include "search_hooks.h"

// A game is adjudicated once both sides have been sure of the winner for a few plies. One in
// PLAYED_OUT goes on to the end, with less thought, so that the net learns how to finish.
enum { SURE_PLIES = 4, PLAYED_OUT = 16 };
static const float SURE = 0.96F;

// Before that, a game is broken off at one ply in so many, and keeps the search's value. Otherwise
// a large board's opening, which no small board teaches, would be little of what is learnt.
enum { BROKEN_OFF = 80 };

enum { MOST_DRAWS = 32, NODES_PER_MEGABYTE = 500 };

static Position play_at_random(Position position, int plies, Random *random) {
    Move moves[MAX_MOVES];
    for (int count; plies-- > 0 && (count = position_moves(&position, moves)) > 0;) {
        Position parent = position;
        position_play(&position, &parent, moves[random_below(random, count)]);
    }
    return position;
}

// Tournament selection: a lopsided opening teaches little, so the evenest of several is played.
static Position draw_opening(const Position *start, int plies, Random *random) {
    Position evenest = *start;
    float least = 1;
    for (int draws = 1 + (int)random_below(random, MOST_DRAWS); draws > 0; draws--) {
        Position position = play_at_random(*start, plies, random);
        if (position_result(&position) != RESULT_NONE)
            continue;
        PolicyValue evaluation;
        hook_evaluate(&position, &evaluation);
        float lead = fabsf(evaluation.chance - 0.5F);
        if (lead < least)
            least = lead, evenest = position;
    }
    return evenest;
}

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
    Memory memory = {0};
    Error error;
    memory_resize(&memory, 1 + plan->nodes / NODES_PER_MEGABYTE, &error);
    must_exist(memory.base);
    Random random = random_seeded(plan->seed);
    Position position = draw_opening(start, plan->random_plies, &random);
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
