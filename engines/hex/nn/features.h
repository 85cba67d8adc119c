// The net's inputs. It sees the board from the mover's side, who always joins top and bottom.
#pragma once

#include "engines/core/resnet/resnet.h"
#include "rules.h"

typedef uint8_t Features[RESNET_INPUTS];

// Where the net sees a cell.
static inline int net_index(const Position *position, int cell) {
    int row = cell / ROW_STRIDE - 1, col = cell % ROW_STRIDE - 1;
    return position->side == BLACK ? row * position->size + col : col * position->size + row;
}

// Writes the features of each cell at its net_index.
void write_features(const Position *position, Features *cells);

// For each cell, how many more stones a connection through it would take than the shortest.
void measure_detours(const Position *position, int side, int detours[MOVE_SPACE]);
