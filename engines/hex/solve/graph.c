#include "solve/graph.h"

#include <string.h>

#include "engines/core/hash_seed.h"

enum { NO_NUMBER = 0xFF };

// Gathers the empty cells next to a group, and takes its stones out of `stones`.
static Set take_group(Cells *stones, int first, const uint8_t *numbers) {
    Move stack[MOVE_SPACE];
    Set liberties = 0;
    int depth = 0;
    cells_flip(stones, stack[depth++] = (Move)first);
    while (depth > 0) {
        int stone = stack[--depth];
        for (int i = 0; i < 6; i++) {
            int next = stone + NEIGHBOURS[i];
            if (next >= 0 && numbers[next] != NO_NUMBER)
                liberties |= wide_bit(numbers[next]);
            else if (next >= 0 && cells_has(stones, next))
                cells_flip(stones, stack[depth++] = (Move)next);
        }
    }
    return liberties;
}

// A group links its liberties, the empty cells next to it, even if there is no room to list it.
static void add_group(Graph *graph, int side, Set liberties, Set edges) {
    if (graph->group_count[side] < MOST_GROUPS && (edges || count_wide(liberties) >= 2))
        graph->liberties[side][graph->group_count[side]++] = liberties;
    FOR_EACH_WIDE_BIT (cell, liberties | edges)
        graph->touches[side][cell] |= liberties | edges;
}

static void add_groups(Graph *graph, const Position *position, int side, const uint8_t *numbers) {
    Cells stones = position->stones[side];
    int size = position->size;
    int near = side == BLACK ? cell_at(0, 1) : cell_at(1, 0);
    int far = side == BLACK ? cell_at(size + 1, 1) : cell_at(1, size + 1);
    graph->group_count[side] = 0;
    memcpy(graph->touches[side], graph->neighbours, (size_t)graph->count * sizeof(Set));
    graph->touches[side][NEAR_EDGE] = graph->touches[side][FAR_EDGE] = 0;
    Set liberties = take_group(&stones, near, numbers);
    bool joined = !cells_has(&stones, far);
    add_group(graph, side, liberties, wide_bit(NEAR_EDGE) | (joined ? wide_bit(FAR_EDGE) : 0));
    add_group(graph, side, joined ? 0 : take_group(&stones, far, numbers), wide_bit(FAR_EDGE));
    for (int row = 1; row <= size; row++)
        while (stones.row[row])
            add_group(graph, side,
                      take_group(&stones, cell_at(row, lowest_bit(stones.row[row])), numbers), 0);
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

// Black's adjacency alone determines the game, so only that is hashed.
uint64_t graph_hash(const Graph *graph, int side) {
    uint64_t hash = scramble((uint64_t)side + 2 * (uint64_t)graph_is_won(graph, BLACK) + hash_seed);
    for (int i = 0; i < graph->count; i++) {
        Set touches = graph->touches[BLACK][i];
        hash = hash_pair(hash ^ (uint64_t)touches, (uint64_t)(touches >> 64), 0) + hash;
    }
    return hash | 1;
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
