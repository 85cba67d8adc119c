#include "sum_search.h"

#include "engines/core/search/busy.h"
#include "ordering/features.h"
#include "verdict_table.h"

// Threads share out only the nodes with this many stones in large groups.
enum { WORTH_SHARING = 15 };

// The sums that a node's moves lead to. The search runs deep, so each array is just long enough.
typedef struct {
    int count;
    Sum *children;
    TTKey *keys;
    RatedMove *order; // the children that are still open, by index
    bool reports;     // the search's progress, as the root does
} Children;

static Verdict search_sum(SumSearch *state, const Sum *sum, TTKey key);

// Enhanced transposition cut-off: looks for a child that is lost by its value or by the table.
// Returns the number of undecided children, which it lists; or -1, with the lost one listed first.
static int probe_children(const SumSearch *state, Children *list) {
    int unknown = 0, open = 0;
    for (int i = 0; i < list->count; i++) {
        Verdict verdict = sum_verdict(&list->children[i]);
        if (verdict == WON)
            continue;
        list->order[verdict == LOST ? 0 : unknown++] = (RatedMove){(Move)i, 0};
        if (verdict == LOST)
            return -1;
        list->keys[i] = sum_key(&list->children[i]);
        __builtin_prefetch(bucket_of(state->table, list->keys[i].hash));
    }
    for (int i = 0; i < unknown; i++) {
        Verdict verdict = verdict_probe(state->table, list->keys[list->order[i].move]);
        if (verdict != WON)
            list->order[verdict == LOST ? 0 : open++] = list->order[i];
        if (verdict == LOST)
            return -1;
    }
    return open;
}

// If a short search does not solve the best-rated child, the node is costly, so its best few
// children are rated again by lookahead.
enum { TRIAL_NODES = 300, CANDIDATES = 6 };
static void reconsider(SumSearch *state, Children *list, int open) {
    int first = pick_best(list->order, 0, open);
    int64_t held_back = state->budget - TRIAL_NODES;
    state->budget = TRIAL_NODES;
    bool is_settled = search_sum(state, &list->children[first], list->keys[first]);
    state->budget += held_back;
    if (is_settled || state->worker->stopped)
        return;
    for (int i = 0; i < min(open, CANDIDATES); i++) {
        const Sum *child = &list->children[pick_best(list->order, i, open)];
        list->order[i].rating = SCORE_WIN / 4 + rate_by_lookahead(child) +
                                history_bonus(&state->history, state->ply, child);
    }
}

static void rate_children(SumSearch *state, Children *list, int open) {
    for (int i = 0; i < open; i++) {
        const Sum *child = &list->children[list->order[i].move];
        list->order[i].rating =
            rate_child(child) + history_bonus(&state->history, state->ply, child);
    }
    if (state->budget > 2 * TRIAL_NODES)
        reconsider(state, list, open);
}

// It leaves the winning child first in `order`; or, if there is none, those that are still open.
static Verdict search_children(SumSearch *state, Children *list, int *open) {
    const Sum *children = list->children;
    const TTKey *keys = list->keys;
    RatedMove *order = list->order;
    if ((*open = probe_children(state, list)) < 0)
        return WON;
    if (*open > 1)
        rate_children(state, list, *open);
    for (bool is_first = true; *open > 0; is_first = false) {
        if (list->reports)
            state->worker->search->progress.settled = list->count - *open;
        int index = pick_best(order, 0, *open);
        if (!is_first && order[0].rating > -SCORE_WIN / 2 && is_busy(keys[index].hash)) {
            order[0].rating -= SCORE_WIN;
            continue;
        }
        Verdict verdict = verdict_probe(state->table, keys[index]);
        verdict = verdict ? verdict : search_sum(state, &children[index], keys[index]);
        if (verdict != WON)
            return verdict == LOST ? WON : UNDECIDED;
        order[0] = order[--*open];
    }
    return LOST;
}

static Verdict search_moves(SumSearch *state, const Sum *sum) {
    Sum children[sum_count_options(sum) + 1];
    int count = sum_options(sum, children), open;
    if (count > 0 && sum_verdict(&children[count - 1]) == LOST)
        return WON;
    RatedMove order[count + 1];
    TTKey keys[count + 1];
    state->ply++;
    Verdict verdict = search_children(state, &(Children){count, children, keys, order}, &open);
    if (verdict == WON)
        history_update(&state->history, state->ply, children, count, order[0].move);
    state->ply--;
    return verdict;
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

static Verdict search_sum(SumSearch *state, const Sum *sum, TTKey key) {
    if (state->budget <= 0 || !worker_step(state->worker)) {
        state->budget = 0;
        return UNDECIDED;
    }
    int64_t before = state->budget--;
    bool is_shared = state->worker->search->options.threads > 1 &&
                     count_wide(all_stones(&sum->large)) >= WORTH_SHARING;
    if (is_shared)
        set_busy(key.hash, true);
    Verdict verdict = sum->large_count > 1 ? search_apart(state, sum) : UNDECIDED;
    verdict = verdict ? verdict : search_moves(state, sum);
    if (is_shared)
        set_busy(key.hash, false);
    if (verdict)
        verdict_store(state->table, key, verdict, before - state->budget);
    return verdict;
}

Verdict sum_solve(SumSearch *state, const Sum *sum) {
    Verdict verdict = sum_verdict(sum);
    if (verdict)
        return verdict;
    TTKey key = sum_key(sum);
    verdict = verdict_probe(state->table, key);
    return verdict ? verdict : search_sum(state, sum, key);
}

Verdict sum_solve_moves(SumSearch *state, const Position *position, Move *moves, int *count) {
    Sum children[MAX_MOVES];
    RatedMove order[MAX_MOVES];
    TTKey keys[MAX_MOVES];
    Move listed[MAX_MOVES];
    for (int i = 0; i < *count; i++) {
        Position child;
        position_play(&child, position, listed[i] = moves[i]);
        children[i] = sum_of(&child);
    }
    bool reports = state->worker->id == 0;
    Verdict verdict =
        search_children(state, &(Children){*count, children, keys, order, reports}, count);
    *count = verdict == WON ? 1 : *count;
    for (int i = 0; i < *count; i++)
        moves[i] = listed[order[i].move];
    return verdict;
}
