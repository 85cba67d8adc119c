// The net's inputs. Besides the stones, they say how far each cell is from each edge: that takes
// the whole board to work out, and a small net sees only part of it.
#include "nn/features.h"

#include <string.h>

enum {
    FAR = 60,
    BLOCKED = 0x7F,
    FULL = 2 * UNIT,
    FIRST = 2 * ROW_STRIDE,
    AREA = (ROWS + 2) * ROW_STRIDE
};

// A byte for each cell, with room for a bridge's reach above the board.
typedef struct {
    _Alignas(32) uint8_t bytes[AREA];
} Map;

static uint8_t *cells_of_map(Map *map) {
    return map->bytes + FIRST;
}

static inline uint8_t least(uint8_t a, uint8_t b) {
    return a < b ? a : b;
}

// Lowers each distance in a row to its cost plus that of a neighbour or of a bridge's other end.
// `closed` is BLOCKED where a cell cannot carry a bridge. Returns whether any fell.
static inline bool relax_row(uint8_t *distance, const uint8_t *cost, const uint8_t *closed) {
    uint8_t row[ROW_STRIDE], changed = 0;
    for (int col = 0; col < ROW_STRIDE; col++) {
        uint8_t nearest = FAR;
#pragma GCC unroll 6
        for (int i = 0; i < 6; i++) {
            int one = col + NEIGHBOURS[i], other = col + NEIGHBOURS[(i + 1) % 6];
            uint8_t bridged = distance[one + other - col] | closed[one] | closed[other];
            nearest = least(nearest, least(distance[one], bridged));
        }
        row[col] = least(distance[col], (uint8_t)(nearest + cost[col]));
        changed |= row[col] ^ distance[col];
    }
    memcpy(distance, row, sizeof row);
    return changed;
}

typedef struct {
    Map cost;
    Map from[2]; // the stones needed to join each cell to each edge, if bridges hold
    int shortest;
} Reach;

static int through(const Reach *reach, int cell) {
    return reach->from[0].bytes[FIRST + cell] + reach->from[1].bytes[FIRST + cell] -
           reach->cost.bytes[FIRST + cell];
}

// The two edges' maps are swept together, one downwards and one upwards.
static void spread(Reach *reach, Map *closed, int size) {
    for (bool changed = true; changed;) {
        changed = false;
        for (int row = 1; row <= size; row++)
            for (int edge = 0; edge < 2; edge++) {
                int start = cell_at(edge ? size + 1 - row : row, 0);
                changed |=
                    relax_row(cells_of_map(&reach->from[edge]) + start,
                              cells_of_map(&reach->cost) + start, cells_of_map(closed) + start);
            }
    }
}

// The cell at that row and column, for a side that sees itself as joining top and bottom.
static int seen_by(int side, int row, int col) {
    return side == BLACK ? cell_at(row, col) : cell_at(col, row);
}

static void measure(const Position *position, int side, Reach *reach) {
    int size = position->size;
    Map closed;
    memset(&closed, BLOCKED, sizeof closed);
    memset(reach, FAR, sizeof *reach);
    for (int row = 1; row <= size; row++) {
        cells_of_map(&reach->from[0])[cell_at(0, row)] = 0;
        cells_of_map(&reach->from[1])[cell_at(size + 1, row)] = 0;
        for (int col = 1; col <= size; col++) {
            bool own = cells_has(&position->stones[side], seen_by(side, row, col));
            bool other = cells_has(&position->stones[!side], seen_by(side, row, col));
            cells_of_map(&reach->cost)[cell_at(row, col)] = (uint8_t)(other * FAR + !(own | other));
            cells_of_map(&closed)[cell_at(row, col)] = (uint8_t)((own | other) * BLOCKED);
        }
    }
    spread(reach, &closed, size);
    reach->shortest = FAR;
    for (int col = 1; col <= size; col++)
        reach->shortest = min(reach->shortest, through(reach, cell_at(size, col)));
}

void measure_detours(const Position *position, int side, int detours[MOVE_SPACE]) {
    Reach reach;
    measure(position, side, &reach);
    for (int row = 1; row <= position->size; row++)
        for (int col = 1; col <= position->size; col++)
            detours[seen_by(side, row, col)] = through(&reach, cell_at(row, col)) - reach.shortest;
}

static uint8_t nearness(int distance) {
    static const uint8_t FADING[] = {FULL, 46, 33, 24, 17, 12, 8, 6, 4, 3, 2, 1, 0};
    return FADING[clamp(distance, 0, (int)COUNT(FADING) - 1)];
}

static void describe_reach(const Reach *reach, int cell, int size, uint8_t *features) {
    int row = cell / ROW_STRIDE;
    features[0] = reach->cost.bytes[FIRST + cell] == 0 ? FULL : 0;
    features[1] = row == 1 || row == size ? FULL : 0;
    features[2] = nearness(reach->from[0].bytes[FIRST + cell]);
    features[3] = nearness(reach->from[1].bytes[FIRST + cell]);
    features[4] = nearness(through(reach, cell));
    features[5] = nearness(2 * (through(reach, cell) - reach->shortest));
    features[6] = nearness(reach->shortest);
}

void write_features(const Position *position, Features *cells) {
    int size = position->size;
    Reach own, other;
    measure(position, position->side, &own);
    measure(position, !position->side, &other);
    for (int row = 1; row <= size; row++)
        for (int col = 1; col <= size; col++) {
            uint8_t *features = *cells++;
            describe_reach(&own, cell_at(row, col), size, features);
            describe_reach(&other, cell_at(col, row), size, features + 7);
            features[14] = FULL - (features[0] | features[7]);
            features[15] = (uint8_t)(8 * min(min(min(row, col) - 1, size - max(row, col)), 6));
        }
}
