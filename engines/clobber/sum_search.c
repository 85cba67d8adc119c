#include "sum_search.h"

#include "patterns.h"

// An entry is the top of a hash, and below it the verdict and how much work that took.
typedef _Atomic uint64_t Entry;
enum { BUCKET = 8, WORK_BITS = 6, WORK_MASK = (1 << WORK_BITS) - 1, WON_BIT = 1 << WORK_BITS };

static Entry *bucket_of(const SolverMemory *table, uint64_t hash) {
    uint64_t mixed = hash << 32 | hash >> 32;
    return (Entry *)table->base +
           BUCKET * (size_t)((uint128_t)mixed * (table->size / (BUCKET * sizeof(Entry))) >> 64);
}

static Verdict recall(const SolverMemory *table, uint64_t hash) {
    Entry *bucket = bucket_of(table, hash);
    for (int i = 0; i < BUCKET; i++) {
        uint64_t entry = atomic_load_explicit(&bucket[i], memory_order_relaxed);
        if ((entry ^ hash) >> (WORK_BITS + 1) == 0)
            return entry & WON_BIT ? WON : LOST;
    }
    return UNDECIDED;
}

static void remember(const SolverMemory *table, uint64_t hash, Verdict verdict, int64_t nodes) {
    Entry *bucket = bucket_of(table, hash), *victim = bucket;
    uint64_t least = UINT64_MAX, work = (uint64_t)bit_length((uint64_t)nodes);
    for (unsigned i = 0; i < BUCKET; i++) {
        Entry *slot = &bucket[(i + hash) % BUCKET];
        uint64_t worth = atomic_load_explicit(slot, memory_order_relaxed) & WORK_MASK;
        victim = worth < least ? slot : victim;
        least = worth < least ? worth : least;
    }
    atomic_store_explicit(
        victim, hash >> (WORK_BITS + 1) << (WORK_BITS + 1) | (verdict == WON ? WON_BIT : 0) | work,
        memory_order_relaxed);
}

// The large nodes that some thread is in. Others leave those until last.
enum { BUSY_SLOTS = 1024, WORTH_SHARING = 15 };
static _Atomic uint64_t busy[BUSY_SLOTS];

// The sums that a node's moves lead to. The search runs deep, so each array is just long enough.
typedef struct {
    int count;
    Sum *children;
    uint64_t *hashes;
    RatedMove *order; // the children that are still open, by index
} Family;

static Verdict search_sum(Prover *prover, const Sum *sum, uint64_t hash);

// Looks for a child that is lost on sight or in the table, and lists those that are not known.
// Returns how many, or -1 with the lost one listed first.
static int sift(const Prover *prover, Family *family) {
    int unknown = 0, open = 0;
    for (int i = 0; i < family->count; i++) {
        Verdict verdict = sum_verdict(&family->children[i]);
        if (verdict == WON)
            continue;
        family->order[verdict == LOST ? 0 : unknown++].move = (Move)i;
        if (verdict == LOST)
            return -1;
        family->hashes[i] = sum_hash(&family->children[i]);
        __builtin_prefetch(bucket_of(prover->table, family->hashes[i]));
    }
    for (int i = 0; i < unknown; i++) {
        Verdict verdict = recall(prover->table, family->hashes[family->order[i].move]);
        if (verdict != WON)
            family->order[verdict == LOST ? 0 : open++] = family->order[i];
        if (verdict == LOST)
            return -1;
    }
    return open;
}

// A move is tried early if it gains weight, and if it leaves little to search. These are the weight
// that it is worth giving up to be rid of one move, one stone of a large group, and one part.
enum { PER_MOVE = 17, PER_STONE = 25, PER_PART = 20 };
static void rate(Family *family, int open) {
    for (int i = 0; i < open; i++) {
        const Sum *child = &family->children[family->order[i].move];
        int weight = UP / 2 * sum_weight(child);
        if (child->large_count) {
            Windows windows;
            windows_of(&child->large, &windows);
            weight += windows_weight(&windows);
        }
        family->order[i].rating = -weight - PER_MOVE * count_moves(&child->large) -
                                  PER_STONE * count_wide(all_stones(&child->large)) -
                                  PER_PART * child->part_count;
    }
}

// It leaves the winning child first in `order`; or, if there is none, those that are still open.
static Verdict search_children(Prover *prover, Sum *children, int count, RatedMove *order,
                               int *open) {
    uint64_t hashes[max(count, 1)];
    Family *family = &(Family){count, children, hashes, order};
    if ((*open = sift(prover, family)) < 0)
        return WON;
    if (*open > 1)
        rate(family, *open);
    for (bool is_first = true; *open > 0; is_first = false) {
        int index = pick_best(family->order, 0, *open);
        uint64_t hash = family->hashes[index];
        if (!is_first && family->order[0].rating > -SCORE_WIN / 2 &&
            atomic_load_explicit(&busy[hash % BUSY_SLOTS], memory_order_relaxed) == hash) {
            family->order[0].rating -= SCORE_WIN;
            continue;
        }
        Verdict verdict = is_first ? UNDECIDED : recall(prover->table, hash);
        verdict = verdict ? verdict : search_sum(prover, &family->children[index], hash);
        if (verdict != WON)
            return verdict == LOST ? WON : UNDECIDED;
        family->order[0] = family->order[--*open];
    }
    return LOST;
}

static Verdict search_moves(Prover *prover, const Sum *sum) {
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
    return search_children(prover, children, count, order, &open);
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

static Verdict prove_as_second(Prover *prover, const Sum *sum) {
    Sum turned;
    sum_turn(&turned, sum);
    Verdict verdict = prove(prover, &turned);
    return verdict == WON ? LOST : verdict == LOST ? WON : UNDECIDED;
}

// Two games are far easier apart than together, and their outcome classes often decide the sum:
// whoever wins one moving first and the other moving second wins both.
static Verdict search_apart(Prover *prover, const Sum *sum) {
    Sum rest = *sum, part = split_off(&rest);
    Verdict first = prove(prover, &part), second = prove_as_second(prover, &part);
    if (!first || !second)
        return UNDECIDED;
    if (first == WON && second == LOST)
        return prove_as_second(prover, &rest) == WON ? WON : UNDECIDED;
    Verdict others = prove(prover, &rest);
    return (first == LOST && second == WON) || others == first ? others : UNDECIDED;
}

static Verdict search_sum(Prover *prover, const Sum *sum, uint64_t hash) {
    if (prover->budget <= 0 || !worker_step(prover->worker)) {
        prover->budget = 0;
        return UNDECIDED;
    }
    int64_t before = prover->budget--;
    bool is_shared =
        prover->worker->search->threads > 1 && count_wide(all_stones(&sum->large)) >= WORTH_SHARING;
    if (is_shared)
        atomic_store_explicit(&busy[hash % BUSY_SLOTS], hash, memory_order_relaxed);
    Verdict verdict = sum->large_count > 1 ? search_apart(prover, sum) : UNDECIDED;
    verdict = verdict ? verdict : search_moves(prover, sum);
    if (is_shared)
        atomic_store_explicit(&busy[hash % BUSY_SLOTS], 0, memory_order_relaxed);
    if (verdict)
        remember(prover->table, hash, verdict, before - prover->budget);
    return verdict;
}

Verdict prove(Prover *prover, const Sum *sum) {
    Verdict verdict = sum_verdict(sum);
    uint64_t hash = verdict ? 0 : sum_hash(sum);
    verdict = verdict ? verdict : recall(prover->table, hash);
    return verdict ? verdict : search_sum(prover, sum, hash);
}

Verdict prove_moves(Prover *prover, const Position *position, Move *moves, int *count) {
    Sum children[MAX_MOVES];
    RatedMove order[MAX_MOVES];
    Move listed[MAX_MOVES];
    for (int i = 0; i < *count; i++) {
        Position child;
        position_play(&child, position, listed[i] = moves[i]);
        children[i] = sum_of(&child);
    }
    Verdict verdict = search_children(prover, children, *count, order, count);
    *count = verdict == WON ? 1 : *count;
    for (int i = 0; i < *count; i++)
        moves[i] = listed[order[i].move];
    return verdict;
}
