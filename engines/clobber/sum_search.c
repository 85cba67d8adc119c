#include "sum_search.h"

#include "patterns.h"

// The transposition table. A slot holds the top bits of a hash, the verdict, and the logarithm of
// the work that it took.
typedef _Atomic uint64_t VerdictSlot;
enum { BUCKET = 8, WORK_BITS = 6, WORK_MASK = (1 << WORK_BITS) - 1, WON_BIT = 1 << WORK_BITS };

static VerdictSlot *bucket_of(const SolverMemory *table, uint64_t hash) {
    uint64_t mixed = hash << 32 | hash >> 32;
    return (VerdictSlot *)table->base +
           BUCKET *
               (size_t)((uint128_t)mixed * (table->size / (BUCKET * sizeof(VerdictSlot))) >> 64);
}

static Verdict tt_probe(const SolverMemory *table, uint64_t hash) {
    VerdictSlot *bucket = bucket_of(table, hash);
    for (int i = 0; i < BUCKET; i++) {
        uint64_t entry = atomic_load_explicit(&bucket[i], memory_order_relaxed);
        if ((entry ^ hash) >> (WORK_BITS + 1) == 0)
            return entry & WON_BIT ? WON : LOST;
    }
    return UNDECIDED;
}

static void tt_store(const SolverMemory *table, uint64_t hash, Verdict verdict, int64_t nodes) {
    VerdictSlot *bucket = bucket_of(table, hash), *victim = bucket;
    uint64_t least = UINT64_MAX, work = (uint64_t)bit_length((uint64_t)nodes);
    for (unsigned i = 0; i < BUCKET; i++) {
        VerdictSlot *slot = &bucket[(i + hash) % BUCKET];
        uint64_t worth = atomic_load_explicit(slot, memory_order_relaxed) & WORK_MASK;
        victim = worth < least ? slot : victim;
        least = worth < least ? worth : least;
    }
    atomic_store_explicit(
        victim, hash >> (WORK_BITS + 1) << (WORK_BITS + 1) | (verdict == WON ? WON_BIT : 0) | work,
        memory_order_relaxed);
}

// ABDADA: a thread marks the large node that it is in, and other threads search that one last.
enum { BUSY_SLOTS = 1024, WORTH_SHARING = 15 };
static _Atomic uint64_t busy[BUSY_SLOTS];

// The sums that a node's moves lead to. The search runs deep, so each array is just long enough.
typedef struct {
    int count;
    Sum *children;
    uint64_t *hashes;
    RatedMove *order; // the children that are still open, by index
} Children;

static Verdict search_sum(SumSearch *state, const Sum *sum, uint64_t hash);

// Enhanced transposition cut-off: looks for a child that is lost by its value or by the table.
// Returns the number of undecided children, which it lists; or -1, with the lost one listed first.
static int probe_children(const SumSearch *state, Children *list) {
    int unknown = 0, open = 0;
    for (int i = 0; i < list->count; i++) {
        Verdict verdict = sum_verdict(&list->children[i]);
        if (verdict == WON)
            continue;
        list->order[verdict == LOST ? 0 : unknown++].move = (Move)i;
        if (verdict == LOST)
            return -1;
        list->hashes[i] = sum_hash(&list->children[i]);
        __builtin_prefetch(bucket_of(state->table, list->hashes[i]));
    }
    for (int i = 0; i < unknown; i++) {
        Verdict verdict = tt_probe(state->table, list->hashes[list->order[i].move]);
        if (verdict != WON)
            list->order[verdict == LOST ? 0 : open++] = list->order[i];
        if (verdict == LOST)
            return -1;
    }
    return open;
}

// Move ordering: a move is tried early if it gains atomic weight, and if it leaves little to
// search. These are the penalties for each move, each stone of a large group, and each part that is
// left.
enum { PER_MOVE = 17, PER_STONE = 25, PER_PART = 20 };
static void rate(Children *list, int open) {
    for (int i = 0; i < open; i++) {
        const Sum *child = &list->children[list->order[i].move];
        int weight = UP / 2 * sum_weight(child);
        if (child->large_count) {
            Windows windows;
            windows_of(&child->large, &windows);
            weight += windows_weight(&windows);
        }
        list->order[i].rating = -weight - PER_MOVE * count_moves(&child->large) -
                                PER_STONE * count_wide(all_stones(&child->large)) -
                                PER_PART * child->part_count;
    }
}

// It leaves the winning child first in `order`; or, if there is none, those that are still open.
static Verdict search_children(SumSearch *state, Sum *children, int count, RatedMove *order,
                               int *open) {
    uint64_t hashes[max(count, 1)];
    Children *list = &(Children){count, children, hashes, order};
    if ((*open = probe_children(state, list)) < 0)
        return WON;
    if (*open > 1)
        rate(list, *open);
    for (bool is_first = true; *open > 0; is_first = false) {
        int index = pick_best(list->order, 0, *open);
        uint64_t hash = list->hashes[index];
        if (!is_first && list->order[0].rating > -SCORE_WIN / 2 &&
            atomic_load_explicit(&busy[hash % BUSY_SLOTS], memory_order_relaxed) == hash) {
            list->order[0].rating -= SCORE_WIN;
            continue;
        }
        Verdict verdict = is_first ? UNDECIDED : tt_probe(state->table, hash);
        verdict = verdict ? verdict : search_sum(state, &list->children[index], hash);
        if (verdict != WON)
            return verdict == LOST ? WON : UNDECIDED;
        list->order[0] = list->order[--*open];
    }
    return LOST;
}

static Verdict search_moves(SumSearch *state, const Sum *sum) {
    Move moves[MAX_MOVES];
    int large = position_moves(&sum->large, moves), count = large + sum_count_small_options(sum),
        open;
    Sum turned, children[max(count, 1)];
    RatedMove order[max(count, 1)];
    sum_turn(&turned, sum);
    for (int i = 0; i < large; i++) {
        sum_play(&children[i], &turned, moves[i]);
        if (sum_verdict(&children[i]) == LOST)
            return WON;
    }
    sum_small_options(sum, &turned, children + large);
    return search_children(state, children, count, order, &open);
}

// Takes the smallest large group out of a sum, and makes it a sum of its own.
static Sum split_off(Sum *sum) {
    Cells least = all_stones(&sum->large);
    for (Cells rest = least, group; rest; rest ^= group) {
        group = group_holding(&sum->large, rest & -rest, rest);
        least = count_wide(group) < count_wide(least) ? group : least;
    }
    Sum part = {sum->large, .large_count = 1};
    for (int side = WHITE; side <= BLACK; side++) {
        part.large.stones[side] &= least;
        sum->large.stones[side] &= ~least;
    }
    sum->large_count--;
    return part;
}

static Verdict solve_as_second(SumSearch *state, const Sum *sum) {
    Sum turned;
    sum_turn(&turned, sum);
    Verdict verdict = sum_solve(state, &turned);
    return verdict == WON ? LOST : verdict == LOST ? WON : UNDECIDED;
}

// Two games are far cheaper to solve apart than as a sum, and their outcome classes (who wins each,
// moving first and second) often decide it. A side that wins one moving first and the other moving
// second wins the sum.
static Verdict search_apart(SumSearch *state, const Sum *sum) {
    Sum rest = *sum, part = split_off(&rest);
    Verdict first = sum_solve(state, &part), second = solve_as_second(state, &part);
    if (!first || !second)
        return UNDECIDED;
    if (first == WON && second == LOST)
        return solve_as_second(state, &rest) == WON ? WON : UNDECIDED;
    Verdict others = sum_solve(state, &rest);
    return (first == LOST && second == WON) || others == first ? others : UNDECIDED;
}

static Verdict search_sum(SumSearch *state, const Sum *sum, uint64_t hash) {
    if (state->budget <= 0 || !worker_step(state->worker)) {
        state->budget = 0;
        return UNDECIDED;
    }
    int64_t before = state->budget--;
    bool is_shared =
        state->worker->search->threads > 1 && count_wide(all_stones(&sum->large)) >= WORTH_SHARING;
    if (is_shared)
        atomic_store_explicit(&busy[hash % BUSY_SLOTS], hash, memory_order_relaxed);
    Verdict verdict = sum->large_count > 1 ? search_apart(state, sum) : UNDECIDED;
    verdict = verdict ? verdict : search_moves(state, sum);
    if (is_shared)
        atomic_store_explicit(&busy[hash % BUSY_SLOTS], 0, memory_order_relaxed);
    if (verdict)
        tt_store(state->table, hash, verdict, before - state->budget);
    return verdict;
}

Verdict sum_solve(SumSearch *state, const Sum *sum) {
    Verdict verdict = sum_verdict(sum);
    uint64_t hash = verdict ? 0 : sum_hash(sum);
    verdict = verdict ? verdict : tt_probe(state->table, hash);
    return verdict ? verdict : search_sum(state, sum, hash);
}

Verdict sum_solve_moves(SumSearch *state, const Position *position, Move *moves, int *count) {
    Sum children[MAX_MOVES];
    RatedMove order[MAX_MOVES];
    Move listed[MAX_MOVES];
    for (int i = 0; i < *count; i++) {
        Position child;
        position_play(&child, position, listed[i] = moves[i]);
        children[i] = sum_of(&child);
    }
    Verdict verdict = search_children(state, children, *count, order, count);
    *count = verdict == WON ? 1 : *count;
    for (int i = 0; i < *count; i++)
        moves[i] = listed[order[i].move];
    return verdict;
}
