#include "engines/core/train/selfplay.h"

#include <math.h>

#include "engines/core/alphabeta/hooks.h"
#include "engines/core/search/search.h"

enum { LONGEST_GAME = MOST_SAMPLES / 4, HASH_MEGABYTES = 1 };

// How far a value target leans on the searches of later moves: the lambda of TD(lambda).
static const float LAMBDA = 0.75F;

typedef struct {
    int nodes;
    Memory memory;
    Random random;
} Player;

static float value_of(int score) {
#ifdef SCORED_BY_MARGIN
    return (float)score / POINT;
#else
    return 2 / (1 + powf(10, -(float)score / 400)) - 1;
#endif
}

static bool needs_search(const Position *position) {
    if (position_result(position) != RESULT_NONE)
        return false;
    Bounds known = hook_bounds(position, 0);
    return known.lower < known.upper;
}

static Sample search_position(Player *player, const Position *position) {
    Search search;
    search_init(&search, position, &player->memory, &player->random);
    RatedMove moves[MAX_MOVES];
    search.move_count = hook_moves(position, moves);
    for (int i = 0; i < search.move_count; i++)
        search.moves[i] = pick_best(moves, i, search.move_count);
    search.limits.nodes = player->nodes;
    alphabeta_search(&search);
    return (Sample){value_of(search.result.score), search.result.best, *position};
}

static Move random_move(Player *player, const Position *position) {
    RatedMove moves[MAX_MOVES];
    return moves[random_below(&player->random, hook_moves(position, moves))].move;
}

static void blend_values(Sample *samples, int count) {
    for (int i = count - 2; i >= 0; i--) {
        bool same_side =
            position_side(&samples[i].position) == position_side(&samples[i + 1].position);
        float later = same_side ? samples[i + 1].value : -samples[i + 1].value;
        samples[i].value += LAMBDA * (later - samples[i].value);
    }
}

// Most positions that a search evaluates follow a poor move, which a game seldom has. So half of
// the game's positions give one more sample, after a random move.
static int add_side_lines(Player *player, Sample *samples, int played) {
    int count = played;
    for (int i = 0; i < played; i++) {
        const Position *parent = &samples[i].position;
        Position child;
        position_play(&child, parent, random_move(player, parent));
        if (random_below(&player->random, 2) && needs_search(&child))
            samples[count++] = search_position(player, &child);
    }
    return count;
}

int selfplay_game(const Position *start, const GamePlan *plan, Sample samples[MOST_SAMPLES]) {
    Player player = {plan->nodes, .random = random_seeded(plan->seed)};
    Error error;
    memory_resize(&player.memory, HASH_MEGABYTES, &error);
    must_exist(player.memory.base);
    Position line[LONGEST_GAME + 1] = {*start};
    int count = 0;
    for (int ply = 0; ply < LONGEST_GAME && needs_search(&line[ply]); ply++) {
        bool is_opening = ply < plan->random_plies;
        if (!is_opening)
            samples[count++] = search_position(&player, &line[ply]);
        position_play(&line[ply + 1], &line[ply],
                      is_opening ? random_move(&player, &line[ply]) : samples[count - 1].best);
    }
    blend_values(samples, count);
    count = add_side_lines(&player, samples, count);
    memory_release(&player.memory);
    return count;
}
