#include "engines/core/game.h"

Rules rules = {.holes = 6, .stones = 6};

Row FIRST_HOLES[MAX_HOLES + 1];

void rules_init(void) {
    for (int count = 0; count <= MAX_HOLES; count++)
        for (int hole = 0; hole < count; hole++)
            FIRST_HOLES[count][hole] = 1;
}

void sweep_rows(Position *position) {
    if (!row_is_empty(&position->rows[SOUTH]) && !row_is_empty(&position->rows[NORTH]))
        return;
    for (int side = SOUTH; side <= NORTH; side++) {
        for (int hole = 0; hole < MAX_HOLES; hole++)
            position->stores[side] += position->rows[side][hole];
        position->rows[side] = FIRST_HOLES[0];
    }
    position->swept = true;
}

bool position_start(Position *position, Error *error) {
    (void)error;
    Row row = FIRST_HOLES[rules.holes] * (uint16_t)rules.stones;
    *position = (Position){.rows = {row, row},
                           .stones = (uint16_t)(2 * rules.holes * rules.stones),
                           .holes = (uint8_t)rules.holes,
                           .pie = rules.pie};
    return true;
}
