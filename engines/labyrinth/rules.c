#include "engines/core/game.h"

Rules rules = {.size = 5, .travellers = 2, .board_seed = 1};

// Three different numbers below `size`.
static void draw_distinct(Random *random, int size, int numbers[3]) {
    do
        for (int i = 0; i < 3; i++)
            numbers[i] = random_below(random, size);
    while (numbers[0] == numbers[1] || numbers[0] == numbers[2] || numbers[1] == numbers[2]);
}

static void draw_board(Position *position, Random *random) {
    int size = rules.size, rows[3], cols[3];
    draw_distinct(random, size, rows);
    draw_distinct(random, size, cols);
    *position = (Position){.rows = (uint8_t)size, .cols = (uint8_t)size};
    position->goal = (uint16_t)cell_at(rows[2], cols[2]);
    for (int side = 0; side < 2; side++)
        position->at[side] =
            side < rules.travellers ? (uint16_t)cell_at(rows[side], cols[side]) : NOWHERE;
    for (int i = 0; i < size * size; i++) {
        int cell = cell_at(i / size, i % size);
        bool taken = cell == position->at[0] || cell == position->at[1];
        if (cell == position->goal || (!taken && random_below(random, 3) != 0))
            flip_cell(position, cell);
    }
}

bool position_start(Position *position, Error *error) {
    (void)error;
    Random random = random_seeded((uint64_t)rules.board_seed);
    do
        draw_board(position, &random);
    while (!ways_out(position, 0));
    return true;
}
