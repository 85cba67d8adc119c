// The sizes and the fixed-point units of the graph net.
#pragma once

#include "nn/graph.h"

enum { WIDTH = 32, LAYERS = 4 };

// A layer's inputs: the sums of the neighbours' states, in each relation, and the stone's own.
enum { OWN_STATE = RELATIONS, SOURCES };

// In the engine a state is bytes from 0 to MOST_STATE, and the layers' weights are bytes too.
enum { STATE_UNIT = 32, MOST_STATE = 127, WEIGHT_UNIT = 64, HEAD_UNIT = 1024 };
