// Random playouts, which tell a little about any game: how long it lasts, and which moves are good.
#include "engines/core/alphabeta/hooks.h"
#include "engines/core/observed/observed.h"

enum { LONGEST_PLAYOUT = 200, MOST_ROUNDS = 2000, ROUNDS_PER_DEPTH = 8 };

typedef struct {
    Result result; // RESULT_NONE if it was too long
    int plies;
} Playout;

// It recurses, since a position must outlive its child.
static Playout play_out(const Position *position, Random *random, int plies) {
    Result result = position_result(position);
    Move moves[MAX_MOVES];
    int count = result == RESULT_NONE ? moves_of_unfinished(position, moves) : 0;
    if (count == 0 || plies == LONGEST_PLAYOUT)
        return (Playout){result, plies};
    Position child;
    position_play(&child, position, moves[random_below(random, count)]);
    return play_out(&child, random, plies + 1);
}

#ifndef HAS_POSITION_TURNS_LEFT
// Good players make a game last longer than most random ones.
int position_turns_left(const Position *position) {
    Random random = random_seeded(0);
    int longest = 0;
    for (int i = 0; i < 8; i++)
        longest = max(longest, play_out(position, &random, 0).plies);
    return min(longest / 2, 40);
}
#endif

// Rates a move by one more playout. Returns false if that has spent the playouts' third of the
// nodes or the time.
static bool try_move(Search *search, RatedMove *move) {
    Position child;
    position_play(&child, search->root, move->move);
    Playout playout = play_out(&child, search->random, 1);
    int side = position_side(search->root);
    move->rating += (playout.result == win_for(side)) - (playout.result == win_for(!side));
    const SearchLimits *limits = &search->limits;
    int64_t nodes = search->nodes + playout.plies;
    if (limits->nodes != NO_LIMIT && nodes > limits->nodes / 3)
        return false;
    search->nodes = nodes;
    return search_goes_on(search) && !search_has_used(search, 0.3) &&
           now_ms() - limits->clock_from < limits->allowance.most / 3;
}

// Flat Monte Carlo search. Alpha-beta then keeps the first move that it finds no worse than the
// rest.
static void order_by_playouts(Search *search) {
    RatedMove moves[MAX_MOVES];
    int count = search->move_count;
    int64_t depth = search->limits.depth;
    int64_t rounds = depth == NO_LIMIT ? MOST_ROUNDS : ROUNDS_PER_DEPTH * min64(depth, MAX_PLY);
    for (int i = 0; i < count; i++)
        moves[i] = (RatedMove){search->moves[i], 0};
    for (int i = 0; i < rounds * count && try_move(search, &moves[i % count]); i++)
        continue;
    for (int i = 0; i < count; i++)
        search->moves[i] = pick_best(moves, i, count);
}

void observed_search(Search *search) {
#ifdef HAS_EVALUATION
    bool is_blind = false;
#else
    bool is_blind = !has_net() && search->options.heuristic == &HEURISTICS[0];
#endif
    if (is_blind && search->move_count > 1 && !search->limits.solve)
        order_by_playouts(search);
    alphabeta_search(search);
}
