#include "patterns.h"

#include <string.h>

enum { ROW = 81 }; // the patterns of one row

static const int8_t BUILT_IN[] = {
#include "weights.inc"
};

int8_t pattern_weights[PATTERNS];

// A row as it is, reversed, recoloured, and both.
static void row_images(int row, int32_t images[4]) {
    static const int POWERS[] = {1, 3, 9, 27};
    memset(images, 0, 4 * sizeof *images);
    for (int i = 0; i < 4; i++, row /= 3)
        for (int image = 0; image < 4; image++)
            images[image] += (image & 2 ? 2 * row % 3 : row % 3) * POWERS[image & 1 ? 3 - i : i];
}

void visit_pattern_classes(void (*visit)(const int32_t images[WINDOW_IMAGES], void *context),
                           void *context) {
    int32_t rows[ROW][4], images[WINDOW_IMAGES];
    for (int row = 0; row < ROW; row++)
        row_images(row, rows[row]);
    for (int top = 0; top < ROW; top++)
        for (int middle = 0; middle < ROW; middle++)
            for (int bottom = top; bottom < ROW; bottom++) {
                int32_t least = PATTERNS;
                for (int i = 0; i < 4; i++) {
                    images[2 * i] = (rows[top][i] * ROW + rows[middle][i]) * ROW + rows[bottom][i];
                    images[2 * i + 1] =
                        (rows[bottom][i] * ROW + rows[middle][i]) * ROW + rows[top][i];
                    least = min(least, min(images[2 * i], images[2 * i + 1]));
                }
                if (least == images[0])
                    visit(images, context);
            }
}

static void unpack(const int32_t images[WINDOW_IMAGES], void *context) {
    const int8_t **next = context;
    int8_t weight = *(*next)++;
    for (int i = 0; i < WINDOW_IMAGES; i++)
        pattern_weights[images[i]] = (int8_t)(i < WINDOW_IMAGES / 2 ? weight : -weight);
}

void patterns_load(void) {
    static const int8_t *next = BUILT_IN;
    if (next == BUILT_IN)
        visit_pattern_classes(unpack, (void *)&next);
}

static int padded_cell(const Windows *windows, int cell) {
    return cell + BORDER * (cell / windows->cols) + BORDER * (windows->stride + 1);
}

static void fill_windows(const uint8_t *cells, int count, int along, int across, int32_t *windows) {
    uint8_t rows[PADDED_CELLS] = {0};
    for (int i = 0; i < count + 2 * across; i++)
        rows[i] = (uint8_t)(cells[i] + 3 * cells[i + along] + 9 * cells[i + 2 * along] +
                            27 * cells[i + 3 * along]);
    for (int i = 0; i < count; i++)
        windows[i] = rows[i] + ROW * rows[i + across] + ROW * ROW * rows[i + 2 * across];
}

void windows_of(const Position *board, Windows *windows) {
    windows->cols = board->cols;
    windows->stride = board->cols + BORDER;
    windows->count = (board->rows + BORDER) * windows->stride;
    uint8_t cells[PADDED_CELLS] = {0};
    for (int side = WHITE; side <= BLACK; side++)
        FOR_EACH_WIDE_BIT (cell, board->stones[side])
            cells[padded_cell(windows, cell)] = (uint8_t)(1 + side);
    fill_windows(cells, windows->count, 1, windows->stride, windows->at[0]);
    fill_windows(cells, windows->count, windows->stride, 1, windows->at[1]);
}

int windows_weight(const Windows *windows) {
    int weight = 0;
    for (int i = 0; i < windows->count; i++)
        weight += pattern_weights[windows->at[0][i]] + pattern_weights[windows->at[1][i]];
    return weight;
}

// What a cell counts for in the window that starts `i` steps along and `j` across before it.
static inline int digit(int i, int j) {
    static const int POWERS[WINDOW_CELLS] = {1,   3,    9,    27,    81,    243,
                                             729, 2187, 6561, 19683, 59049, 177147};
    return i >= 0 && i < 4 && j >= 0 && j < 3 ? POWERS[4 * j + i] : 0;
}

// A move lowers two digits by one: the stone leaves, and the next becomes the mover's. `last`
// points at the window that starts on the later of the two cells.
static inline __attribute__((always_inline)) int gain_in(const int32_t *last, int along, int across,
                                                         bool lengthwise) {
    int gain = 0;
#pragma GCC unroll 5
    for (int i = 0; i < 4 + lengthwise; i++)
#pragma GCC unroll 4
        for (int j = 0; j < 3 + !lengthwise; j++) {
            int32_t window = last[-i * along - j * across];
            gain += pattern_weights[window - digit(i, j) - digit(i - lengthwise, j - !lengthwise)] -
                    pattern_weights[window];
        }
    return gain;
}

int windows_gain(const Windows *windows, Move move) {
    int direction = move % DIRECTIONS, stride = windows->stride;
    int last =
        padded_cell(windows, move / DIRECTIONS) + (direction == NORTH ? stride : direction == EAST);
    const int32_t *lying = windows->at[0] + last, *standing = windows->at[1] + last;
    if (direction == EAST || direction == WEST)
        return gain_in(lying, 1, stride, true) + gain_in(standing, stride, 1, false);
    return gain_in(lying, 1, stride, false) + gain_in(standing, stride, 1, true);
}
