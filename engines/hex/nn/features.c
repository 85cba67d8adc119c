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

// The two edges' maps are swept together, one downwards and one upwards. A row is stale, and is
// looked at again, while it or one within a bridge's reach has changed.
static void spread(Reach *reach, Map *closed, int size) {
    const uint32_t rows = ((1U << size) - 1) << 1, FIVE_ROWS = 31;
    uint32_t stale[2] = {rows, rows};
    while ((stale[0] | stale[1]) & rows)
        for (int step = 1; step <= size; step++)
            for (int edge = 0; edge < 2; edge++) {
                int row = edge ? size + 1 - step : step, start = cell_at(row, 0);
                if (!(stale[edge] >> row & 1))
                    continue;
                uint32_t changed =
                    relax_row(cells_of_map(&reach->from[edge]) + start,
                              cells_of_map(&reach->cost) + start, cells_of_map(closed) + start);
                stale[edge] = (stale[edge] & ~(1U << row)) | (changed * FIVE_ROWS << row) >> 2;
            }
}

// The cell at that row and column, for a side that sees itself as joining top and bottom.
static int seen_by(int side, int row, int col) {
    return side == BLACK ? cell_at(row, col) : cell_at(col, row);
}

static void fill_row(Map *map, int row, int size, uint8_t value) {
    memset(cells_of_map(map) + cell_at(row, 1), value, (size_t)size);
}

static void measure(const Position *position, int side, Reach *reach) {
    int size = position->size;
    Map closed;
    memset(&closed, BLOCKED, sizeof closed);
    memset(reach, FAR, sizeof *reach);
    fill_row(&reach->from[0], 0, size, 0);
    fill_row(&reach->from[1], size + 1, size, 0);
    for (int row = 1; row <= size; row++) {
        fill_row(&reach->cost, row, size, 1);
        fill_row(&closed, row, size, 0);
    }
    for (int owner = BLACK; owner <= WHITE; owner++) {
        Cells tiles = tiles_of(position, owner);
        for (int row = 1; row <= size; row++)
            FOR_EACH_BIT (col, tiles.row[row]) {
                int cell = seen_by(side, row, (int)col);
                cells_of_map(&reach->cost)[cell] = owner == side ? 0 : FAR;
                cells_of_map(&closed)[cell] = BLOCKED;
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

// Distances as the net sees them. No sum of two reaches the end of the table.
static const uint8_t NEARNESS[2 * FAR + 1] = {FULL, 46, 33, 24, 17, 12, 8, 6, 4, 3, 2, 1};

// Writes one side's seven features of each cell. The steps say where the next column and the next
// row of that side's view lie.
static void describe_reach(const Reach *reach, int size, uint8_t *restrict first, int col_step,
                           int row_step) {
    for (int row = 1; row <= size; row++, first += row_step) {
        uint8_t *features = first;
        for (int cell = cell_at(row, 1); cell <= cell_at(row, size); cell++, features += col_step) {
            int length = through(reach, cell);
            features[0] = reach->cost.bytes[FIRST + cell] == 0 ? FULL : 0;
            features[1] = row == 1 || row == size ? FULL : 0;
            features[2] = NEARNESS[reach->from[0].bytes[FIRST + cell]];
            features[3] = NEARNESS[reach->from[1].bytes[FIRST + cell]];
            features[4] = NEARNESS[length];
            features[5] = NEARNESS[clamp(2 * (length - reach->shortest), 0, FAR)];
            features[6] = NEARNESS[reach->shortest];
        }
    }
}

void write_features(const Position *position, Features *cells) {
    int size = position->size;
    Reach reach;
    measure(position, position->side, &reach);
    describe_reach(&reach, size, *cells, RESNET_INPUTS, RESNET_INPUTS * size);
    measure(position, !position->side, &reach);
    describe_reach(&reach, size, *cells + 7, RESNET_INPUTS * size, RESNET_INPUTS);
    for (int row = 1; row <= size; row++)
        for (int col = 1; col <= size; col++) {
            uint8_t *features = *cells++;
            features[14] = FULL - (features[0] | features[7]);
            features[15] = (uint8_t)(8 * min(min(min(row, col) - 1, size - max(row, col)), 6));
        }
}
