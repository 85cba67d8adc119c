// Clobber's playouts: every legal move is equally likely.
#include "engines/core/playout.h"

static int nth_cell(Cells cells, int n) {
    int in_low_half = count_bits((uint64_t)cells);
    return n < in_low_half ? nth_bit((uint64_t)cells, n)
                           : 64 + nth_bit((uint64_t)(cells >> 64), n - in_low_half);
}

static Move random_move(const Position *position, Cells own, Cells other, Random *random) {
    Cells from[DIRECTIONS];
    int before[DIRECTIONS + 1] = {0};
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        from[direction] = own & step_onto(position, other, direction);
        before[direction + 1] = before[direction] + count_cells(from[direction]);
    }
    if (before[DIRECTIONS] == 0)
        return NO_MOVE;
    int n = random_below(random, before[DIRECTIONS]);
    int direction = (n >= before[1]) + (n >= before[2]) + (n >= before[3]);
    return (Move)(DIRECTIONS * nth_cell(from[direction], n - before[direction]) + direction);
}

int playout(const Position *position, Random *random, Played *played) {
    int side = position->side;
    Cells own = position->stones[side], other = position->stones[!side];
    for (Move move; (move = random_move(position, own, other, random)) != NO_MOVE; side = !side) {
        played_add(played, side, move);
        Cells to = cell_bit(move_target(position, move));
        Cells moved = own ^ cell_bit(move / DIRECTIONS) ^ to;
        own = other ^ to;
        other = moved;
    }
    return !side;
}
