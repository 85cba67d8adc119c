// A small convolutional net that guesses who wins and where to play, on a board of any size.
//
// It sees the board from the mover's side, who always joins top and bottom. A first layer is
// followed by residual blocks of two; each looks at a cell and its six neighbours. Activations and
// weights are bytes, so every processor computes exactly the same.
#pragma once

#include "engines/core/mcts/hooks.h"

enum { INPUTS = 16, CHANNELS = 32, LAYERS = 13, TAPS = 7, POOLED = 2 * CHANNELS, HIDDEN = 32 };

// The integers that stand for 1, and the most that a byte may hold.
enum { UNIT = 32, WEIGHT_UNIT = 256, CEILING = 127 };

// The trainer has the same numbers as floats.
#define NET_PARAMETERS(Number)                                                                     \
    struct {                                                                                       \
        Number filters[LAYERS][TAPS][CHANNELS][CHANNELS]; /* by input, then by output */           \
        Number biases[LAYERS][CHANNELS];                                                           \
        Number policy[CHANNELS];                                                                   \
        Number hidden[POOLED][HIDDEN], hidden_biases[HIDDEN], value[HIDDEN];                       \
    }

typedef NET_PARAMETERS(int16_t) Parameters;
enum { PARAMETER_COUNT = sizeof(Parameters) / sizeof(int16_t) };

// A plane holds the rows one after another, each followed by one cell of zeros. It is worked on in
// tiles, and has a margin of zeros at both ends.
enum {
    TILE = 12,
    MARGIN = MAX_SIZE + 1,
    PLANE_CELLS = MAX_SIZE * (MAX_SIZE + 1) + TILE + 2 * MARGIN
};

typedef struct {
    int size, stride, cells; // `cells` is a whole number of tiles
    int taps[TAPS];          // from a cell to itself and to each neighbour
} Layout;

static inline Layout layout_of(int size) {
    int stride = size + 1, cells = (size * stride + TILE - 1) / TILE * TILE;
    return (Layout){size, stride, cells, {-stride, 1 - stride, -1, 0, 1, stride - 1, stride}};
}

// Where a cell of the board lies in a plane.
static inline int plane_index(const Position *position, int cell) {
    int row = cell / ROW_STRIDE - 1, col = cell % ROW_STRIDE - 1, stride = position->size + 1;
    return position->side == BLACK ? row * stride + col : col * stride + row;
}

static inline int inputs_of(int layer) {
    return layer == 0 ? INPUTS : CHANNELS;
}

// Whether the layer ends a block, and so adds the block's input to its own output.
static inline bool ends_block(int layer) {
    return layer > 0 && layer % 2 == 0;
}

typedef uint8_t Features[CHANNELS];

// features.c: writes the first INPUTS channels of each cell of the board.
void net_describe(const Position *position, Features *plane);

// For each cell, how many more stones a connection through it would take than the shortest.
void measure_detours(const Position *position, int side, int detours[MOVE_SPACE]);

// net.c
void net_init(void); // with the built-in weights
void net_load(const Parameters *parameters);
void net_evaluate(const Position *position, PolicyValue *evaluation);
