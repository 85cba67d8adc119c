#include "engines/core/train/trainer.h"

#include <math.h>

#include "engines/core/alphabeta/hooks.h"

enum { HASH_BYTES = 1 << 19 };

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
    for (int i = 0; i < played && count < MOST_SAMPLES; i++) {
        const Position *parent = &samples[i].position;
        Position child;
        position_play(&child, parent, random_move(player, parent));
        if (random_below(&player->random, 2) && needs_search(&child))
            samples[count++] = search_position(player, &child);
    }
    return count;
}

static bool has_occurred(const Position *line, int ply) {
    for (int i = 0; i < ply; i++)
        if (position_key(&line[i]) == position_key(&line[ply]))
            return true;
    return false;
}

int selfplay_game(const Position *start, const GamePlan *plan, Sample samples[MOST_SAMPLES]) {
    // Fresh pages would take a fifth of a short game's time to fault in, so this is from the heap.
    Memory memory = {allocate(1, HASH_BYTES), HASH_BYTES};
    Player player = {plan->nodes, memory, random_seeded(plan->seed)};
    Position line[LONGEST_GAME + 1];
    line[0] = *start;
    int count = 0;
    for (int ply = play_opening(line, plan, &player.random);
         ply < LONGEST_GAME && needs_search(&line[ply]); ply++) {
        samples[count++] = search_position(&player, &line[ply]);
        if (has_occurred(line, ply))
            break;
        position_play(&line[ply + 1], &line[ply], samples[count - 1].best);
    }
    blend_values(samples, count);
    count = add_side_lines(&player, samples, count);
    free(memory.base);
    return count;
}

float selfplay_imbalance(const Position *position) {
    return fabsf((float)hook_net_score(position));
}
