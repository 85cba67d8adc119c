#include "engines/core/game.h"

Rules rules;

bool position_start(Position *position, Error *error) {
    (void)error;
    *position = (Position){.line_result = RESULT_NONE};
    memset(position->stacks, SIZES, sizeof position->stacks);
    return true;
}
