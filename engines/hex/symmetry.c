#include "symmetry.h"

void half_turn(Position *image, const Position *position) {
    *image = *position;
    image->stones_key = image->count = 0;
    for (int side = BLACK; side <= WHITE; side++) {
        Cells tiles = tiles_of(position, side);
        image->stones[side] = cells_minus(position->stones[side], tiles);
        Move stones[MAX_CELLS];
        for (int i = cells_list(tiles, stones) - 1; i >= 0; i--)
            place_stone(image, side, turned_cell(position, stones[i]));
    }
}

uint64_t canonical_key(const Position *position) {
    Position image;
    half_turn(&image, position);
    uint64_t key = position_key(position), turned_key = position_key(&image);
    return key < turned_key ? key : turned_key;
}
