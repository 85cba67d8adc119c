#include "solve/graph.h"

#include <string.h>

#include "engines/core/hash_seed.h"

enum { NO_NUMBER = 0xFF };

// Takes the group of the stone at `first` out of `stones`. It links its liberties, the empty cells
// next to it, even if there is no room to list it.
static void take_group(Graph *graph, int side, Cells *stones, int first, Set edge,
                       const uint8_t *numbers) {
    Move group[MOVE_SPACE];
    Set liberties = 0;
    int count = 0;
    cells_flip(stones, group[count++] = (Move)first);
    for (int stone = 0; stone < count; stone++)
        for (int i = 0; i < 6; i++) {
            int next = group[stone] + NEIGHBOURS[i];
            if (next >= 0 && numbers[next] != NO_NUMBER)
                liberties |= wide_bit(numbers[next]);
            else if (next >= 0 && cells_has(stones, next))
                cells_flip(stones, group[count++] = (Move)next);
        }
    uint8_t number = NO_GROUP;
    if (graph->group_count[side] < MOST_GROUPS && (edge || count_wide(liberties) >= 2)) {
        number = (uint8_t)graph->group_count[side]++;
        graph->liberties[side][number] = liberties;
    }
    for (int stone = 0; stone < count; stone++)
        graph->group_of[group[stone]] = number;
    FOR_EACH_WIDE_BIT (cell, liberties | edge)
        graph->touches[side][cell] |= liberties | edge;
}

static void add_groups(Graph *graph, const Position *position, int side, const uint8_t *numbers) {
    Cells stones = position->stones[side];
    int size = position->size;
    int near = side == BLACK ? cell_at(0, 1) : cell_at(1, 0);
    int far = side == BLACK ? cell_at(size + 1, 1) : cell_at(1, size + 1);
    graph->group_count[side] = 0;
    memcpy(graph->touches[side], graph->neighbours, (size_t)graph->count * sizeof(Set));
    graph->touches[side][NEAR_EDGE] = graph->touches[side][FAR_EDGE] = 0;
    take_group(graph, side, &stones, near, wide_bit(NEAR_EDGE), numbers);
    if (!cells_has(&stones, far)) {
        graph->touches[side][NEAR_EDGE] |= wide_bit(FAR_EDGE); // the game is won
        return;
    }
    take_group(graph, side, &stones, far, wide_bit(FAR_EDGE), numbers);
    for (int row = 1; row <= size; row++)
        while (stones.row[row])
            take_group(graph, side, &stones, cell_at(row, lowest_bit(stones.row[row])), 0, numbers);
}

void graph_build(Graph *graph, const Position *position) {
    uint8_t numbers[MOVE_SPACE];
    memset(numbers, NO_NUMBER, sizeof numbers);
    graph->count = cells_list(empty_cells(position), graph->cells);
    for (int i = 0; i < graph->count; i++)
        numbers[graph->cells[i]] = (uint8_t)i;
    for (int i = 0; i < graph->count; i++) {
        graph->neighbours[i] = wide_bit(i);
        for (int k = 0; k < 6; k++)
            if (numbers[graph->cells[i] + NEIGHBOURS[k]] != NO_NUMBER)
                graph->neighbours[i] |= wide_bit(numbers[graph->cells[i] + NEIGHBOURS[k]]);
    }
    add_groups(graph, position, BLACK, numbers);
    add_groups(graph, position, WHITE, numbers);
}

// Black's adjacency alone determines the game, so only that is hashed. Each half of the hash is
// made on its own, so two graphs collide with a chance of 2^-127.
uint128_t graph_hash(const Graph *graph, int side) {
    uint64_t low = scramble((uint64_t)side + hash_seed), high = scramble(low);
    for (int i = 0; i < graph->count; i++) {
        Set touches = graph->touches[BLACK][i];
        low = scramble(scramble(low ^ (uint64_t)touches) ^ (uint64_t)(touches >> 64));
        high = scramble(scramble(high + (uint64_t)(touches >> 64)) + (uint64_t)touches);
    }
    return (uint128_t)high << 64 | low | 1;
}

Cells cells_of_set(const Graph *graph, Set set) {
    Cells cells = {0};
    FOR_EACH_WIDE_BIT (i, set)
        cells_flip(&cells, graph->cells[i]);
    return cells;
}

Set set_of_cells(const Graph *graph, const Cells *cells) {
    Set set = 0;
    for (int i = graph->count - 1; i >= 0; i--)
        set = set << 1 | cells_has(cells, graph->cells[i]);
    return set;
}

void graph_give(const Graph *graph, Set set, int side, Position *position) {
    FOR_EACH_WIDE_BIT (i, set)
        place_stone(position, side, graph->cells[i]);
}
