#include "symmetry.h"

uint64_t canonical_key(const Position *position) {
    Position turned = *position;
    int far_corner = cell_at(position->size + 1, position->size + 1);
    turned.stones_key = 0;
    for (int side = BLACK; side <= WHITE; side++) {
        Move stones[MAX_CELLS];
        for (int i = cells_list(tiles_of(position, side), stones) - 1; i >= 0; i--)
            place_stone(&turned, side, far_corner - stones[i]);
    }
    uint64_t key = position_key(position), turned_key = position_key(&turned);
    return key < turned_key ? key : turned_key;
}
