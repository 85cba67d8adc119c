#include "tests/engines/core/brute_force.h"

#include <string.h>

enum { MEMO_SLOTS = 1 << 18, MOST_NODES = 300000 };

typedef struct {
    uint64_t key;
    int value;
} Memo;

static Memo memos[MEMO_SLOTS];

void brute_force_forget(void) {
    memset(memos, 0, sizeof memos);
}

static uint64_t key_of(const Position *position, int side, int plies) {
    return hash_pair(position_key(position), 2 * (uint64_t)plies + (uint64_t)side, 0) | 1;
}

static Memo *memo_for(uint64_t key) {
    return &memos[(key >> 1) % MEMO_SLOTS];
}

static Truth search(const Position *position, int side, int plies, int *budget) {
    Result result = position_result(position);
    if (result != RESULT_NONE || plies <= 0)
        return result == win_for(side) ? YES : NO;
    uint64_t key = key_of(position, side, plies);
    if (memo_for(key)->key == key)
        return (Truth)memo_for(key)->value;
    if (--*budget < 0)
        return TOO_HARD;
    Move moves[MAX_MOVES];
    Truth undecided = position_side(position) == side ? NO : YES, truth = undecided;
    for (int i = position_moves(position, moves) - 1; i >= 0 && truth == undecided; i--) {
        Position child;
        position_play(&child, position, moves[i]);
        truth = search(&child, side, plies - 1, budget);
    }
    if (truth != TOO_HARD)
        *memo_for(key) = (Memo){key, truth};
    return truth;
}

// A quick win is far cheaper to find, so the depths are tried in turn. A failure is memoised too.
Truth wins_within(const Position *position, int side, int plies) {
    uint64_t key = key_of(position, side, ~plies);
    if (memo_for(key)->key == key)
        return (Truth)memo_for(key)->value;
    Truth truth = NO;
    for (int depth = 0, budget = MOST_NODES; depth <= plies && truth == NO; depth++)
        truth = search(position, side, depth, &budget);
    *memo_for(key) = (Memo){key, truth};
    return truth;
}

#ifdef SCORED_BY_MARGIN
int exact_margin(const Position *position, int side) {
    Move moves[MAX_MOVES];
    int mover = position_side(position), count = position_moves(position, moves);
    uint64_t key = key_of(position, mover, 0);
    if (count > 0 && memo_for(key)->key == key)
        return side == mover ? memo_for(key)->value : -memo_for(key)->value;
    int best = count > 0 ? -SCORE_INFINITE : position_margin(position);
    for (int i = 0; i < count; i++) {
        Position child;
        position_play(&child, position, moves[i]);
        best = max(best, exact_margin(&child, mover));
    }
    *memo_for(key) = (Memo){key, best};
    return side == mover ? best : -best;
}
#endif
