#include "race.h"

#include <string.h>

// With two empty rows above and below the board, the loops need no bounds check.
enum { MARGIN = 2 };
typedef uint64_t Rows[MAX_SIZE + 2 * MARGIN];

static uint64_t one_turn_from(const uint64_t *row) {
    return row[0] << 1 | row[0] >> 1 | row[0] << 2 | row[0] >> 2 | row[-1] | row[1] | row[-2] |
           row[2];
}

void race_region(const Position *position, int side, uint64_t region[MAX_SIZE]) {
    Rows buffer = {0};
    uint64_t *reached = buffer + MARGIN;
    reached[row_of(position->at[side])] = 1ULL << col_of(position->at[side]);
    for (uint64_t news = 1; news;) {
        news = 0;
        for (int row = 0; row < position->rows; row++) {
            uint64_t more = one_turn_from(reached + row) & position->open[row] & ~reached[row];
            reached[row] |= more;
            news |= more;
        }
    }
    for (int row = 0; row < MAX_SIZE; row++)
        region[row] = reached[row] & position->open[row];
}

// Breadth-first search on bitboards: spreads out from the destination, a whole row at a time, until
// it meets both travellers.
void race_distances(const Position *position, int turns[2]) {
    Rows buffers[2];
    memset(buffers, 0, sizeof buffers);
    uint64_t *reached = buffers[0] + MARGIN, *next = buffers[1] + MARGIN;
    int top = row_of(position->goal), bottom = top, waiting = 0;
    reached[top] = position->open[top] & 1ULL << col_of(position->goal);
    for (int side = 0; side < 2; side++) {
        turns[side] = position->at[side] == position->goal ? 0 : CUT_OFF;
        waiting |= (turns[side] && position->at[side] != NOWHERE) << side;
    }
    for (uint64_t turn = 1, news = 1; waiting && news; turn++) {
        FOR_EACH_BIT (side, (unsigned)waiting)
            if (one_turn_from(reached + row_of(position->at[side])) >> col_of(position->at[side]) &
                1) {
                turns[side] = (int)turn;
                waiting ^= 1 << side;
            }
        top = max(top - 2, 0);
        bottom = min(bottom + 2, position->rows - 1);
        news = 0;
        for (int row = top; row <= bottom; row++) {
            next[row] = reached[row] | (one_turn_from(reached + row) & position->open[row]);
            news |= next[row] ^ reached[row];
        }
        uint64_t *spare = reached;
        reached = next;
        next = spare;
    }
}

int race_lead(const Position *position) {
    int turns[2];
    race_distances(position, turns);
    int own = turns[position->side], other = turns[!position->side];
    if (own == CUT_OFF || other == CUT_OFF)
        return NO_RACE;
    return 100 * (own <= other ? other - own : other + 1 - own);
}
