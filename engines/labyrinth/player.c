// Plays a duel by alpha-beta, and a one-player problem by Dijkstra's algorithm.
#include "race.h"
#include "solo/planners.h"

// Among moves of equal value, alpha-beta keeps the first. So the moves that do best in the race go
// first: even a lost race may be won if the leader makes a mistake.
static void duel_search(Search *search) {
    RatedMove moves[MAX_MOVES];
    for (int i = 0; i < search->move_count; i++) {
        Position child;
        int turns[2];
        position_play(&child, search->root, search->moves[i]);
        race_distances(&child, turns);
        int lead = min(turns[child.side], MAX_SIZE) - 2 * turns[!child.side];
        moves[i] = (RatedMove){search->moves[i], 2 * lead + (search->moves[i] == PASS)};
    }
    for (int i = 0; i < search->move_count; i++)
        search->moves[i] = pick_best(moves, i, search->move_count);
    alphabeta_search(search);
}

void player_search(Search *search) {
    if (is_solo(search->root))
        route_search(search, plan_cheapest);
    else
        duel_search(search);
}
