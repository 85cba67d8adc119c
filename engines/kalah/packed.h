// Kalah without its stores, one byte to a hole, for the exact solver and the tablebase. It
// holds boards of up to 8 holes, and sows them about three times as fast as a Position.
#pragma once

#include "rules.h"

enum { PACKED_HOLES = 8, PACKED_STONES = 255 };

// The rows of the mover and of the opponent. Both are 0 once the game is over.
typedef struct {
    uint64_t own, other;
} Packed;

typedef struct {
    Packed next;
    int gain;   // what the move adds to the mover's margin
    bool again; // the same side moves next
} Sowing;

#define EVERY_BYTE 0x0101010101010101ULL

// One stone in each of the first n holes.
static inline uint64_t first_bytes(int n) {
    return EVERY_BYTE >> 4 * (PACKED_HOLES - n) >> 4 * (PACKED_HOLES - n);
}

static inline int byte_at(uint64_t row, int hole) {
    return (int)(row >> 8 * hole & 0xFF);
}

static inline uint64_t without_byte(uint64_t row, int hole) {
    return row & ~(0xFFULL << 8 * hole);
}

static inline int row_total(uint64_t row) {
    return (int)(row * EVERY_BYTE >> 56);
}

static inline int packed_stones(Packed rows) {
    return row_total(rows.own + rows.other);
}

static inline bool can_pack(const Position *position) {
    return position->holes <= PACKED_HOLES && stones_in_play(position) <= PACKED_STONES;
}

static inline Packed pack(const Position *position) {
    Packed rows = {0, 0};
    for (int hole = 0; hole < PACKED_HOLES; hole++) {
        rows.own |= (uint64_t)position->rows[position->side][hole] << 8 * hole;
        rows.other |= (uint64_t)position->rows[!position->side][hole] << 8 * hole;
    }
    return rows;
}

// What a sowing does before any capture. None of it depends on the other row.
typedef struct {
    uint64_t own, spill; // the mover's row after it, and what is added to the other
    int gain;
    int last;     // where the last stone falls, counted as in `sow`
    bool is_lone; // it falls in an empty hole of the mover's, and so may capture
} Scatter;

// The same steps as `sow` in rules.h.
static inline Scatter packed_scatter(uint64_t row, int hole, int holes) {
    int lap = 2 * holes + 1, stones = byte_at(row, hole), laps = stones < lap ? 0 : stones / lap;
    int end = hole + 1 + stones - laps * lap, last = end > lap ? end - 1 - lap : end - 1;
    uint64_t every = first_bytes(holes) * (unsigned)laps;
    uint64_t own = without_byte(row, hole) + every + first_bytes(min(end, holes)) -
                   first_bytes(hole + 1) + first_bytes(max(end - lap, 0));
    return (Scatter){own, every + first_bytes(clamp(end - holes - 1, 0, holes)),
                     laps + (end > holes), last, last < holes && byte_at(own, last) == 1};
}

static inline bool lone_stone_captures(int opposite_stones) {
    return opposite_stones > 0 || rules.capture == CAPTURE_EMPTY;
}

static inline Sowing packed_sow(Packed rows, int hole, int holes) {
    Scatter scatter = packed_scatter(rows.own, hole, holes);
    uint64_t own = scatter.own, other = rows.other + scatter.spill;
    int gain = scatter.gain, opposite = holes - 1 - scatter.last;
    if (scatter.is_lone && lone_stone_captures(byte_at(other, opposite))) {
        gain += byte_at(other, opposite) + 1;
        own = without_byte(own, scatter.last);
        other = without_byte(other, opposite);
    }
    if (!own || !other)
        return (Sowing){{0, 0}, gain + row_total(own) - row_total(other), false};
    return scatter.last == holes ? (Sowing){{own, other}, gain, true}
                                 : (Sowing){{other, own}, gain, false};
}

// Returns how many moves there are.
static inline int packed_sowings(Packed rows, int holes, Sowing sowings[PACKED_HOLES]) {
    int count = 0;
    for (int hole = 0; hole < holes; hole++)
        if (byte_at(rows.own, hole) > 0)
            sowings[count++] = packed_sow(rows, hole, holes);
    return count;
}
