#include "null_window.h"

#include "engines/core/hash_seed.h"
#include "engines/core/search/busy.h"
#include "ordering/lookahead.h"
#include "tablebase/tablebase.h"

enum { BOUND_OFFSET = 512 };

// A node's height is its stones beyond the tablebase's. A low node is solved again more quickly
// than its entry would come from memory.
enum { HASHED_FROM_HEIGHT = 4, SHARED_FROM_HEIGHT = 8 };

typedef struct {
    Sowing sowing;
    uint64_t hash; // 0 if it is too near the tablebase to be worth an entry
    Slot slot;     // where the tablebase has its value; or a NULL slice
    int hole, rating;
} Child;

static uint64_t hash_of(const NullWindow *state, Packed rows) {
    uint64_t of_rows = hash_pair(rows.own ^ hash_seed, rows.other, 6);
    return hash_pair(of_rows, (uint64_t)state->holes, 7);
}

static TTKey key_of(Packed rows, uint64_t hash) {
    return (TTKey){hash, hash_pair(rows.own ^ check_seed(), rows.other, 8)};
}

// An entry holds both bounds in its score.
static Bounds probe_position(const NullWindow *state, TTKey key, int stones, int *hole) {
    TTEntry entry;
    if (!tt_probe(&state->tt, key, &entry))
        return (Bounds){-stones, stones};
    *hole = entry.move;
    return (Bounds){(entry.score >> 16) - BOUND_OFFSET, (entry.score & 0xFFFF) - BOUND_OFFSET};
}

static void store_position(const NullWindow *state, TTKey key, Bounds bounds, int hole,
                           int64_t nodes) {
    TTEntry entry = {.score = (bounds.lower + BOUND_OFFSET) << 16 | (bounds.upper + BOUND_OFFSET),
                     .move = (Move)hole,
                     .depth = (uint8_t)(4 * bit_length((uint64_t)nodes)),
                     .bound = BOUND_EXACT};
    tt_store(&state->tt, key, entry);
}

// Prefetches every child's entry at once, so that the waits for memory overlap.
static int list_children(const NullWindow *state, Packed rows, Child *children) {
    int count = 0;
    for (int hole = 0; hole < state->holes; hole++) {
        if (byte_at(rows.own, hole) == 0)
            continue;
        Child *child = &children[count++];
        *child = (Child){packed_sow(rows, hole, state->holes), .hole = hole};
        Packed next = child->sowing.next;
        if (packed_stones(next) >= tablebase.stones + HASHED_FROM_HEIGHT)
            tt_prefetch(&state->tt, child->hash = hash_of(state, next));
        else if (packed_stones(next) <= tablebase.stones && next.own)
            slot_prefetch(child->slot = tablebase_slot(next));
    }
    return count;
}

// Enhanced transposition cut-off: what the tables know of a move, from the mover's side.
static Bounds probe_child(const NullWindow *state, const Child *child) {
    int stones = packed_stones(child->sowing.next), gain = child->sowing.gain, ignored;
    Bounds rest = {-stones, stones};
    if (child->slot.slice)
        rest.lower = rest.upper = slot_value(child->slot);
    else if (child->hash)
        rest = probe_position(state, key_of(child->sowing.next, child->hash), stones, &ignored);
    return child->sowing.again ? (Bounds){gain + rest.lower, gain + rest.upper}
                               : (Bounds){gain - rest.upper, gain - rest.lower};
}

static int test_child(NullWindow *state, const Child *child, int target) {
    const Sowing *sowing = &child->sowing;
    if (sowing->again)
        return sowing->gain + null_window_search(state, sowing->next, target - sowing->gain);
    return sowing->gain - null_window_search(state, sowing->next, sowing->gain - target + 1);
}

static int test_child_claimed(NullWindow *state, const Child *child, int target) {
    set_busy(child->hash, true);
    int bound = test_child(state, child, target);
    set_busy(child->hash, false);
    return bound;
}

// Young brothers wait: the first move usually decides a node, so every thread searches it. If it
// does not, the other moves will probably all be needed, and the threads share them out.
static int next_child(const Child *children, int count, bool avoid_claimed) {
    int best = 0, most = INT32_MIN;
    for (int i = 0; i < count; i++) {
        int rating =
            children[i].rating - (avoid_claimed && is_busy(children[i].hash) ? 1 << 20 : 0);
        best = rating > most ? i : best;
        most = max(most, rating);
    }
    return best;
}

// The move that the transposition table remembers goes first.
static void rate_children(NullWindow *state, Child *children, int count, int target,
                          int remembered) {
    Choice choice = {state->holes, target, count};
    for (int i = 0; i < count; i++)
        choice.sowings[i] = children[i].sowing;
    rate_choice(&state->worker, &choice);
    for (int i = 0; i < count; i++)
        children[i].rating = children[i].hole == remembered ? 1 << 18 : choice.ratings[i];
}

static int test_children(NullWindow *state, Packed rows, int target, int *hole) {
    Child children[PACKED_HOLES];
    int count = list_children(state, rows, children), open = 0, best = -PACKED_STONES;
    for (int i = 0; i < count; i++) {
        Bounds known = probe_child(state, &children[i]);
        if (known.lower >= target) {
            *hole = children[i].hole;
            return known.lower;
        }
        if (known.upper < target)
            best = max(best, known.upper);
        else
            children[open++] = children[i];
    }
    int height = packed_stones(rows) - tablebase.stones;
    if (open > 1)
        rate_children(state, children, open, target, *hole);
    bool shared = state->worker.search->options.threads > 1 && height >= SHARED_FROM_HEIGHT;
    for (bool first = true; open > 0 && best < target && !null_window_gave_up(state);
         first = false) {
        Child *child = &children[next_child(children, open, shared && !first)];
        best = max(best, (shared ? test_child_claimed : test_child)(state, child, target));
        *hole = best >= target ? child->hole : *hole;
        *child = children[--open];
    }
    return best;
}

int null_window_search(NullWindow *state, Packed rows, int target) {
    int stones = packed_stones(rows), hole = -1;
    if (stones <= tablebase.stones)
        return tablebase_probe(rows);
    if (--state->budget < 0 || !worker_step(&state->worker))
        return 0;
    if (stones < tablebase.stones + HASHED_FROM_HEIGHT)
        return test_children(state, rows, target, &hole);
    TTKey key = key_of(rows, hash_of(state, rows));
    Bounds known = probe_position(state, key, stones, &hole);
    if (known.lower >= target || known.upper < target)
        return known.lower >= target ? known.lower : known.upper;
    int64_t budget_before = state->budget;
    int bound = test_children(state, rows, target, &hole);
    *(bound >= target ? &known.lower : &known.upper) = bound;
    if (!null_window_gave_up(state))
        store_position(state, key, known, hole, budget_before - state->budget);
    return bound;
}
