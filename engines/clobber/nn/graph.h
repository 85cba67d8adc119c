// A position as the net sees it: a graph of the stones in large groups, a summary of the small
// groups, and the mover's moves.
#pragma once

#include "cgt/sum.h"
#include "nn/patterns.h"

enum { NO_STONE = MAX_CELLS, SUMMARY = 8 };
enum { FRIENDS, ENEMIES, RELATIONS };

typedef struct {
    uint16_t features[VIEWS]; // its own pattern, and those of its neighbours as it sees them
    uint8_t neighbours[RELATIONS][DIRECTIONS]; // or NO_STONE
} Stone;

// A move in a small group is known by the atomic weight that it gains, in halves, and by whether it
// leaves a zero. A move in a zero is idle: a win never needs it.
enum { MOST_GAIN = 6 };
enum { IN_LARGE_GROUP, IDLE, FIRST_GAIN, MOVE_KINDS = FIRST_GAIN + 2 * (2 * MOST_GAIN + 1) };

typedef struct {
    uint8_t from, to, kind; // in a small group, both ends are NO_STONE
} Arc;

typedef struct {
    int stone_count, own_count, arc_count; // the mover's own stones come first
    float scale; // a lead is worth less among more stones, as the square root of their number
    float summary[SUMMARY];
    Stone stones[MAX_CELLS];
    Arc arcs[MAX_MOVES];
} Graph;

// Also lists the legal moves, in the order of their arcs. `sum` is the position's.
void graph_of(const Position *position, const Sum *sum, Graph *graph, Move *moves);
