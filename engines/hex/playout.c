// Hex's playouts fill the whole board, since more stones cannot change the winner, and look for a
// connection once. Moves are random, except that a threatened bridge is saved.
#include "engines/core/playout.h"

#include <string.h>

#include "bridge.h"

// The empty cells in no order, and where each is in that list.
typedef struct {
    Move cells[MAX_CELLS];
    uint16_t index_of[MOVE_SPACE];
    int count;
} Empties;

static void take_cell(Empties *empties, int cell) {
    Move moved = empties->cells[--empties->count];
    empties->cells[empties->index_of[cell]] = moved;
    empties->index_of[moved] = empties->index_of[cell];
}

// The cell that saves a bridge which the opponent's stone on `last` has entered, or 0.
static int saving_move(const Cells stones[2], int side, int last, int size, Random *random) {
    unsigned own = cells_ring(&stones[side], last);
    unsigned saves = ring_between(own, ~(own | cells_ring(&stones[!side], last)) & 63);
    if (!saves)
        return 0;
    int cell = last + NEIGHBOURS[nth_bit(saves, random_below(random, count_bits(saves)))];
    return cell == cell_at(0, size + 1) || cell == cell_at(size + 1, 0) ? 0 : cell;
}

int playout(const Position *position, Random *random, Played *played) {
    Empties empties;
    Cells stones[2] = {position->stones[BLACK], position->stones[WHITE]};
    empties.count = cells_list(empty_cells(position), empties.cells);
    for (int i = 0; i < empties.count; i++)
        empties.index_of[empties.cells[i]] = (uint16_t)i;
    for (int side = position->side, last = 0; empties.count > 0; side = !side) {
        int cell = last ? saving_move(stones, side, last, position->size, random) : 0;
        last = cell ? cell : empties.cells[random_below(random, empties.count)];
        take_cell(&empties, last);
        cells_flip(&stones[side], last);
    }
    memcpy(played->by, stones, sizeof stones);
    return is_connected(&stones[BLACK], position->size, BLACK) ? BLACK : WHITE;
}
