#include "engines/core/game.h"

Rules rules;

bool position_start(Position *position, Error *error) {
    (void)error;
    *position = (Position){.line_result = RESULT_NONE};
    memset(position->stacks, SIZES, sizeof position->stacks);
    return true;
}

uint64_t find_near_draws(const Position *position) {
    uint64_t hash = 0;
    for (; rules.repetition == REPETITION_DRAW && position->reversible >= 4;
         position = position->previous)
        if (earlier_occurrences(position, UINT32_MAX) > 0)
            hash += scramble(position_key(position));
    return hash;
}
