// Dots and Boxes on 2x2 boxes, for its extra turns and draws. Whoever closes a box moves again.
#pragma once

#include "engines/core/observation.h"

enum { EDGES = 12, BOXES = 4, MOVE_SPACE = EDGES, MAX_MOVES = EDGES };

typedef struct {
    uint16_t drawn;
    int first_boxes, side; // the other closed boxes are the second player's
} Position;

static inline int closed_boxes(const Position *position) {
    static const uint16_t SIDES[BOXES] = {0x0C5, 0x18A, 0x614, 0xC28};
    int count = 0;
    for (int box = 0; box < BOXES; box++)
        count += (position->drawn & SIDES[box]) == SIDES[box];
    return count;
}

static inline int position_side(const Position *position) {
    return position->side;
}

static inline Result position_result(const Position *position) {
    if (count_bits(position->drawn) < EDGES)
        return RESULT_NONE;
    return 2 * position->first_boxes == BOXES ? RESULT_DRAW
                                              : win_for(2 * position->first_boxes < BOXES);
}

static inline int position_moves(const Position *position, Move *moves) {
    int count = 0;
    for (int edge = 0; edge < EDGES; edge++)
        if (!(position->drawn >> edge & 1))
            moves[count++] = (Move)edge;
    return count;
}

static inline void position_play(Position *child, const Position *parent, Move move) {
    *child = *parent;
    child->drawn |= 1 << move;
    int gain = closed_boxes(child) - closed_boxes(parent);
    child->first_boxes += parent->side == 0 ? gain : 0;
    child->side = gain > 0 ? parent->side : !parent->side;
}

#define OBSERVATION_SIZE (EDGES + 1)
#define OBSERVATION_STATES (BOXES + 1)
static inline void position_observe(const Position *position, uint8_t *states) {
    states[0] = (uint8_t)position->first_boxes;
    observe_bits(states + 1, position->drawn, 1);
}
