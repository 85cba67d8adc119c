#include "symmetry.h"

uint8_t CELL_IMAGE[SYMMETRIES][CELLS], CELL_ORIGIN[SYMMETRIES][CELLS];

// Every image of the top half of a board, then of the bottom half.
static _Alignas(64) Cells HALF_IMAGES[2][256][SYMMETRIES];

static int image_of(int symmetry, int cell) {
    // The orders of four rows that keep opposite rows opposite, and so keep the diagonals.
    static const int ORDERS[8][4] = {{0, 1, 2, 3}, {0, 2, 1, 3}, {1, 0, 3, 2}, {1, 3, 0, 2},
                                     {2, 0, 3, 1}, {2, 3, 0, 1}, {3, 1, 2, 0}, {3, 2, 1, 0}};
    int row = ORDERS[symmetry % 8][cell / 4], col = ORDERS[symmetry % 8][cell % 4];
    if (symmetry & 8)
        col = 3 - col;
    return symmetry & 16 ? 4 * col + row : 4 * row + col;
}

void symmetry_init(void) {
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++)
        for (int cell = 0; cell < CELLS; cell++) {
            int image = image_of(symmetry, cell);
            CELL_IMAGE[symmetry][cell] = (uint8_t)image;
            CELL_ORIGIN[symmetry][image] = (uint8_t)cell;
            for (int bits = 0; bits < 256; bits++)
                HALF_IMAGES[cell / 8][bits][symmetry] |= (Cells)((bits >> cell % 8 & 1) << image);
        }
}

static Cells image(Cells cells, int symmetry) {
    return HALF_IMAGES[0][cells & 255][symmetry] | HALF_IMAGES[1][cells >> 8][symmetry];
}

// The symmetry whose image has the least fingerprint. A tie between different images only costs a
// second table entry.
static int choose_symmetry(const Position *position) {
    int side = position->side;
    Cells own = position->visible[side], other = position->visible[!side];
    Cells own_large = position->pieces[side][3], other_large = position->pieces[!side][3];
    uint32_t least = UINT32_MAX;
    for (int s = 0; s < SYMMETRIES; s++) {
        uint16_t print =
            (uint16_t)(image(own, s) * 0x9E37U + image(other, s) * 0x79B9U +
                       image(own_large, s) * 0x7F4BU + image(other_large, s) * 0x2545U);
        uint32_t tagged = (uint32_t)print * SYMMETRIES + (uint32_t)s;
        least = tagged < least ? tagged : least;
    }
    return (int)(least % SYMMETRIES);
}

TTKey symmetric_key(const Position *position) {
    int symmetry = choose_symmetry(position);
    Cells images[2][SIZES];
    for (int side = WHITE; side <= BLACK; side++)
        for (int size = 0; size < SIZES; size++)
            images[side][size] = image(position->pieces[side][size], symmetry);
    TTKey key = pieces_key(images[position->side], images[!position->side]);
    key.symmetry = symmetry;
    return key;
}

Position position_image(const Position *position, int symmetry) {
    Position result = {.side = position->side, .line_result = position->line_result};
    memcpy(result.stacks, position->stacks, sizeof result.stacks);
    for (int side = WHITE; side <= BLACK; side++)
        for (int size = 0; size < SIZES; size++)
            result.pieces[side][size] = image(position->pieces[side][size], symmetry);
    find_visible(&result);
    return result;
}

uint64_t canonical_key(const Position *position) {
    uint64_t least = UINT64_MAX;
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        Position mirrored = position_image(position, symmetry);
        least = position_key(&mirrored) < least ? position_key(&mirrored) : least;
    }
    return least;
}
