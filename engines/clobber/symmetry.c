#include "symmetry.h"

#include "engines/core/hash_seed.h"

typedef struct {
    int row, col;
} Point;

typedef struct {
    Point points[MAX_CELLS], low, high; // its stones, and the corners of the box round them
    uint64_t colours[MAX_CELLS];
    int count;
} Figure;

// `low` and `high` are the corners of the box that is turned.
static Point point_image(Point point, Point low, Point high, int image) {
    int row = image & 1 ? high.row - point.row : point.row - low.row;
    int col = image & 2 ? high.col - point.col : point.col - low.col;
    return image & 4 ? (Point){col, row} : (Point){row, col};
}

static uint64_t image_hash(const Figure *figure, int image, uint64_t seed) {
    uint64_t hash = 0;
    for (int i = 0; i < figure->count; i++) {
        Point point = point_image(figure->points[i], figure->low, figure->high, image);
        hash += scramble(
            seed ^ (1ULL << 63 | (uint64_t)(point.row << 9 | point.col << 1) | figure->colours[i]));
    }
    return hash;
}

TTKey figure_key(const Position *board, Cells own, Cells other, uint64_t seed) {
    Figure figure;
    Point low = {MAX_CELLS, MAX_CELLS}, high = {0, 0};
    figure.count = 0;
    FOR_EACH_WIDE_BIT (cell, own | other) {
        Point point = {cell / board->cols, cell % board->cols};
        figure.points[figure.count] = point;
        figure.colours[figure.count++] = (uint64_t)(own >> cell & 1);
        low = (Point){min(low.row, point.row), min(low.col, point.col)};
        high = (Point){max(high.row, point.row), max(high.col, point.col)};
    }
    figure.low = low;
    figure.high = high;
    uint64_t least = UINT64_MAX;
    int chosen = 0;
    for (int image = 0; image < IMAGES; image++) {
        uint64_t hash = image_hash(&figure, image, seed);
        chosen = hash < least ? image : chosen;
        least = hash < least ? hash : least;
    }
    return (TTKey){least, image_hash(&figure, chosen, check_seed())};
}

static int cell_image(const Position *position, int cell, int image) {
    Point point = point_image((Point){cell / position->cols, cell % position->cols}, (Point){0, 0},
                              (Point){position->rows - 1, position->cols - 1}, image);
    return point.row * (image & 4 ? position->rows : position->cols) + point.col;
}

bool position_image(Position *seen, const Position *position, int image) {
    Error error;
    if (!position_clear(seen, image & 4 ? position->cols : position->rows,
                        image & 4 ? position->rows : position->cols, &error))
        return false;
    for (int side = WHITE; side <= BLACK; side++)
        FOR_EACH_WIDE_BIT (cell, position->stones[side])
            seen->stones[side != position->side] |= wide_bit(cell_image(position, cell, image));
    return true;
}

void position_mirror(Position *image, const Position *position) {
    enum { HALF_TURN = 3, QUARTER_TURN = 5 };
    if (!position_image(image, position, QUARTER_TURN))
        position_image(image, position, HALF_TURN);
}

uint64_t canonical_key(const Position *position) {
    int side = position->side;
    return figure_key(position, position->stones[side], position->stones[!side], 0).hash;
}
