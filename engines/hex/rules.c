#include "engines/core/game.h"

Rules rules = {.size = 11, .expansions = 10};

Cells edge_cells(int size, int side, int edge) {
    Cells cells = {0};
    int line = edge ? size + 1 : 0;
    if (side == BLACK)
        cells.row[line] = ((1U << size) - 1) << 1;
    for (int r = 1; side == WHITE && r <= size; r++)
        cells.row[r] = 1U << line;
    return cells;
}

void position_clear(Position *position, int size) {
    *position = (Position){.size = (uint8_t)size, .result = RESULT_NONE};
    for (int side = BLACK; side <= WHITE; side++)
        position->stones[side] = cells_or(edge_cells(size, side, 0), edge_cells(size, side, 1));
}

bool position_start(Position *position, Error *error) {
    (void)error;
    position_clear(position, rules.size);
    return true;
}

bool is_connected(const Cells *stones, int size, int side) {
    Cells reached = cells_flood(edge_cells(size, side, 0), stones, size);
    return cells_has(&reached, side == BLACK ? cell_at(size + 1, 1) : cell_at(1, size + 1));
}

Cells path_steps(const Position *position) {
    return cells_and(cells_grow(position->stones[position->side]), empty_cells(position));
}

static void swap_first_stone(Position *child, const Position *parent) {
    Move stone[MAX_CELLS] = {0};
    cells_list(tiles_of(parent, BLACK), stone);
    position_clear(child, parent->size);
    place_stone(child, WHITE, cell_at(stone[0] % ROW_STRIDE, stone[0] / ROW_STRIDE));
}

// Only a stone between two separate runs of its neighbours can join anything.
static bool may_connect(const Cells *stones, int cell) {
    unsigned ring = cells_ring(stones, cell), turned = (ring << 1 | ring >> 5) & 63;
    return count_bits(ring & ~turned) >= 2;
}

void position_play(Position *child, const Position *parent, Move move) {
    if (move == SWAP) {
        swap_first_stone(child, parent);
        return;
    }
    int side = parent->side;
    *child = *parent;
    place_stone(child, side, move);
    if (may_connect(&parent->stones[side], move) &&
        is_connected(&child->stones[side], child->size, side))
        child->result = win_for(side);
    if (is_solo(parent)) {
        child->placed++;
        child->weight += 1 + (touches_opposing_tile(parent, move) ? 1.0 / child->placed : 0);
    } else {
        child->side = !side;
    }
}
