// The order in which the textbook searches try actions. It never changes the value of an optimal
// answer, but it decides how soon that is found. A game may offer it as an option.
#pragma once

#include "engines/core/types.h"

enum { ORDER_ASSIGNMENT, ORDER_REVERSED };

extern int action_order; // textbook.c

// Takes the moves in the order of the rules.
static inline void order_actions(Move *moves, int count) {
    for (int i = 0, j = count - 1; action_order == ORDER_REVERSED && i < j; i++, j--) {
        Move first = moves[i];
        moves[i] = moves[j];
        moves[j] = first;
    }
}
