#include <math.h>

#include "engines/core/train/trainer.h"

static int play_at_random(Position *line, int plies, uint64_t seed) {
    Random random = random_seeded(seed);
    Move moves[MAX_MOVES];
    int ply = 0;
    for (int count;
         ply < min(plies, LONGEST_OPENING) && (count = position_moves(&line[ply], moves)); ply++)
        position_play(&line[ply + 1], &line[ply], moves[random_below(&random, count)]);
    return ply;
}

// Tournament selection: a lopsided opening teaches little, so the evenest of several is played.
int play_opening(Position line[LONGEST_OPENING + 1], const GamePlan *plan, Random *random) {
    int plies = plan->random_plies;
    if (plies == ANY_PLIES) {
        int whole = play_at_random(line, LONGEST_OPENING, random_next(random));
        plies = random_below(random, 2 * whole / 3 + 2);
    }
    uint64_t evenest = 0;
    float least = INFINITY;
    for (int draws = 1 + random_below(random, plan->draws); draws > 0; draws--) {
        uint64_t seed = random_next(random);
        const Position *end = &line[play_at_random(line, plies, seed)];
        float imbalance = position_result(end) == RESULT_NONE ? selfplay_imbalance(end) : INFINITY;
        if (imbalance <= least)
            least = imbalance, evenest = seed;
    }
    return play_at_random(line, plies, evenest);
}
