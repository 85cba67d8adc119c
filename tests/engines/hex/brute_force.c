#include "tests/engines/hex/brute_force.h"

enum { REMEMBERED = 1 << 18 };

bool wins_with(const Position *position, int side, int cell) {
    Position next = *position;
    place_stone(&next, side, cell);
    return !wins_moving_first(&next, !side);
}

bool wins_moving_first(const Position *position, int side) {
    static uint64_t known[REMEMBERED];
    uint64_t key = scramble(position->stones_key + 64ULL * position->size + (uint64_t)side) << 1;
    uint64_t *slot = &known[(key >> 1) % REMEMBERED];
    if ((*slot ^ key) <= 1)
        return *slot & 1;
    Move cells[MAX_CELLS];
    bool wins = is_connected(&position->stones[side], position->size, side);
    int count = is_connected(&position->stones[!side], position->size, !side)
                    ? 0
                    : cells_list(empty_cells(position), cells);
    for (int i = 0; i < count && !wins; i++)
        wins = wins_with(position, side, cells[i]);
    *slot = key | wins;
    return wins;
}

Position random_position(Random *random, int size, int empty) {
    for (;;) {
        Position position;
        Move cells[MAX_CELLS];
        position_clear(&position, size);
        position.side = (uint8_t)random_below(random, 2);
        for (int count; (count = cells_list(empty_cells(&position), cells)) > empty;)
            place_stone(&position, count % 2, cells[random_below(random, count)]);
        if (!is_connected(&position.stones[BLACK], size, BLACK) &&
            !is_connected(&position.stones[WHITE], size, WHITE))
            return position;
    }
}

Position with_only(const Position *position, const Graph *graph, Set carrier, int side) {
    Position bare = *position;
    graph_give(graph, graph_all(graph) & ~carrier, !side, &bare);
    return bare;
}
