#include "ordering.h"

#include "engines/core/nnue/nnue.h"
#include "search_hooks.h"
#include "tablebase/tablebase.h"

// The lookahead gains a ply for every few stones of height, so that it stays a small part of the
// work.
enum { LOOK_FROM_HEIGHT = 10, HEIGHT_PER_PLY = 3, DEEPEST_LOOK = 8 };

// What a point of the formula is worth in hundredths of a stone, and a logit of the policy in
// points.
enum { CP_PER_POINT = 30, POINTS_PER_LOGIT = 10 };

static Position unpack(Packed rows, int holes) {
    Position position = {.holes = (uint8_t)holes, .stones = (uint16_t)packed_stones(rows)};
    for (int hole = 0; hole < holes; hole++) {
        position.rows[SOUTH][hole] = (uint16_t)byte_at(rows.own, hole);
        position.rows[NORTH][hole] = (uint16_t)byte_at(rows.other, hole);
    }
    return position;
}

void rate_by_policy(Packed rows, int holes, int ratings[PACKED_HOLES]) {
    Position position = unpack(rows, holes);
    RatedMove moves[PACKED_HOLES];
    int count = 0;
    for (int hole = 0; hole < holes; hole++)
        if (byte_at(rows.own, hole) > 0)
            moves[count++].move = (Move)hole;
    nnue_rate_moves(&position, moves, count);
    for (int i = 0; i < count; i++)
        ratings[moves[i].move] = moves[i].rating * POINTS_PER_LOGIT / NNUE_UNIT;
}

static int net_value(Packed rows, int holes) {
    Position position = unpack(rows, holes);
    return expected_gain(nnue_value(&position));
}

static int look_after(const Sowing *sowing, int holes, int depth, Bounds window);

// Plain alpha-beta over the net.
static int look(Packed rows, int holes, int depth, Bounds window) {
    if (packed_stones(rows) <= tablebase.stones)
        return POINT * tablebase_probe(rows);
    if (depth <= 0)
        return net_value(rows, holes);
    Sowing sowings[PACKED_HOLES];
    RatedMove moves[PACKED_HOLES];
    int count = 0, best = -SCORE_INFINITE;
    for (int hole = 0; hole < holes; hole++)
        if (byte_at(rows.own, hole) > 0) {
            sowings[hole] = packed_sow(rows, hole, holes);
            moves[count++] = (RatedMove){(Move)hole, rate_by_formula(&sowings[hole], hole, holes)};
        }
    for (int i = 0; i < count && best < window.upper; i++) {
        window.lower = max(window.lower, best);
        best =
            max(best, look_after(&sowings[pick_best(moves, i, count)], holes, depth - 1, window));
    }
    return best;
}

static int look_after(const Sowing *sowing, int holes, int depth, Bounds window) {
    int gain = POINT * sowing->gain;
    if (sowing->again)
        return gain +
               look(sowing->next, holes, depth, (Bounds){window.lower - gain, window.upper - gain});
    return gain -
           look(sowing->next, holes, depth, (Bounds){gain - window.upper, gain - window.lower});
}

int rate_by_value(const Sowing *sowing, int hole, int holes, int height) {
    int depth = min((height - LOOK_FROM_HEIGHT) / HEIGHT_PER_PLY, DEEPEST_LOOK);
    return look_after(sowing, holes, depth, UNBOUNDED) +
           CP_PER_POINT * rate_by_formula(sowing, hole, holes);
}
