// Connections grow from touching cells by two rules:
//
//   AND  x-z and z-y, with separate carriers, give x-y: a full connection if z is a group, and a
//        semi connection with key z if it is an empty cell
//   OR   semi connections that have no cell in common give a full one
//
// One end is always a group: between two empty cells, only bridges are worth their time. That and
// the limits below make it miss some connections, and never invent one.
#include "solve/hsearch.h"

#include <string.h>

enum {
    MOST_FULLS = 6,
    MOST_SEMIS = 16,
    MOST_OR_STEPS = 30,
    MOST_PAIRS = 4000,
    MOST_QUEUED = 12000,
    MOST_WORK = 1500000, // a few milliseconds
    FULLS_PER_CLOCK_CHECK = 64,
};

enum { ENDS = FIRST_GROUP + MOST_GROUPS, SIZES = 64 };

typedef struct {
    uint8_t fulls, semis;
    Set common; // to all the semis
    Set full[MOST_FULLS], semi[MOST_SEMIS];
} Pair;

// A full connection, first waiting to be extended, then listed at each end for others to extend.
typedef struct {
    Set carrier;
    uint8_t ends[2];
    uint16_t next;
} QueuedFull;

enum { MOST_ARMS = 400 };

// The full connections from one end to cells, or to groups. Each set includes its far cell.
typedef struct {
    int count;
    Set cells[MOST_ARMS];
    uint8_t far[MOST_ARMS];
} Arms;

struct HSearch {
    double deadline;
    EdgeConnections *found;
    bool done;
    int group_count, pair_count, queued_count, smallest_queued, work;
    uint16_t queue[SIZES]; // a list for each size of carrier, since small ones make the best parts
    uint16_t pair_at[MOST_GROUPS][ENDS];
    Pair pairs[MOST_PAIRS];
    QueuedFull queued[MOST_QUEUED];
    Arms arms[ENDS][2];
};

HSearch *hsearch_new(double deadline) {
    HSearch *hsearch = must_exist(malloc(sizeof *hsearch));
    hsearch->deadline = deadline;
    return hsearch;
}

static bool is_group(int end) {
    return end >= FIRST_GROUP;
}

static Set cell_of_end(int end) {
    return is_group(end) ? 0 : wide_bit(end);
}

static bool are_edges(int x, int y) {
    return min(x, y) == FIRST_GROUP && max(x, y) == FIRST_GROUP + 1;
}

static Pair *pair_of(HSearch *hsearch, int x, int y) {
    uint16_t *place = &hsearch->pair_at[max(x, y) - FIRST_GROUP][min(x, y)];
    int index = *place;
    if (!index) {
        index = *place = (uint16_t)hsearch->pair_count++;
        hsearch->done |= hsearch->pair_count >= MOST_PAIRS - ENDS;
        hsearch->pairs[index].fulls = hsearch->pairs[index].semis = 0;
        hsearch->pairs[index].common = ~(Set)0;
    }
    return &hsearch->pairs[index];
}

// A connection is redundant if another with the same ends uses only some of its cells.
static bool has_subset(const Set *carriers, int count, Set carrier) {
    for (int i = 0; i < count; i++)
        if (!(carriers[i] & ~carrier))
            return true;
    return false;
}

static uint8_t drop_supersets(Set *carriers, int count, Set carrier) {
    uint8_t kept = 0;
    for (int i = 0; i < count; i++) {
        carriers[kept] = carriers[i];
        kept += (carrier & ~carriers[i]) != 0;
    }
    return kept;
}

static void add_full(HSearch *hsearch, int x, int y, Set carrier) {
    if (hsearch->done)
        return;
    Pair *pair = pair_of(hsearch, x, y);
    if (has_subset(pair->full, pair->fulls, carrier))
        return;
    pair->fulls = drop_supersets(pair->full, pair->fulls, carrier);
    if (pair->fulls == MOST_FULLS)
        return;
    pair->full[pair->fulls++] = carrier;
    pair->semis = drop_supersets(pair->semi, pair->semis, carrier);
    if (are_edges(x, y)) {
        edge_connections_add(hsearch->found, carrier, NO_KEY);
        hsearch->done = true;
    }
    int size = min(count_wide(carrier), SIZES - 1);
    hsearch->queued[hsearch->queued_count] =
        (QueuedFull){carrier, {(uint8_t)x, (uint8_t)y}, hsearch->queue[size]};
    hsearch->queue[size] = (uint16_t)hsearch->queued_count++;
    hsearch->smallest_queued = min(hsearch->smallest_queued, size);
    hsearch->done |= hsearch->queued_count == MOST_QUEUED;
}

typedef struct {
    const Pair *pair;
    int steps, best_size;
    Set best;
} Union;

// Looks for the smallest union of semis that have no cell in common. One of them must lack the
// lowest cell that is still common, so only those are tried.
static void or_rule(Union *search, Set common, Set carrier) {
    const Pair *pair = search->pair;
    Set lowest = common & -common;
    for (int i = 0; i < pair->semis && search->steps > 0; i++) {
        if (pair->semi[i] & lowest)
            continue;
        Set larger = carrier | pair->semi[i];
        int size = count_wide(larger);
        if (size >= search->best_size || has_subset(pair->full, pair->fulls, larger))
            continue;
        search->steps--;
        if (common & pair->semi[i]) {
            or_rule(search, common & pair->semi[i], larger);
        } else {
            search->best = larger;
            search->best_size = size;
        }
    }
}

static void add_semi(HSearch *hsearch, int x, int y, Set carrier, int key) {
    Pair *pair = pair_of(hsearch, x, y);
    if (has_subset(pair->full, pair->fulls, carrier) ||
        has_subset(pair->semi, pair->semis, carrier))
        return;
    if (are_edges(x, y))
        edge_connections_add(hsearch->found, carrier, key);
    Set common = pair->common;
    pair->common &= carrier;
    pair->semis = drop_supersets(pair->semi, pair->semis, carrier);
    if (!pair->common && pair->fulls < MOST_FULLS && !are_edges(x, y)) {
        Union search = {pair, MOST_OR_STEPS, GRAPH_CELLS + 1};
        or_rule(&search, carrier, carrier);
        hsearch->work += 4 * (MOST_OR_STEPS - search.steps);
        if (search.best)
            add_full(hsearch, x, y, search.best);
        if (search.best == carrier)
            return;
    }
    // The last places are kept for semis that bring a full connection nearer.
    if (pair->semis < (pair->common != common ? MOST_SEMIS : MOST_SEMIS * 3 / 4))
        pair->semi[pair->semis++] = carrier;
}

// The AND rule, for the connection from x to z and those that z already has.
static void and_rule(HSearch *hsearch, int x, int z, Set carrier, const Arms *arms) {
    Set taken = carrier | cell_of_end(x), so_far = carrier | cell_of_end(z);
    hsearch->work += arms->count;
    for (int i = 0; i < arms->count && !hsearch->done; i++) {
        int y = arms->far[i];
        if (arms->cells[i] & taken || y == x)
            continue;
        Set joined = (so_far | arms->cells[i]) ^ cell_of_end(y);
        if (is_group(z))
            add_full(hsearch, x, y, joined);
        else
            add_semi(hsearch, x, y, joined, z);
    }
}

static void add_arm(Arms *arms, int far, Set carrier) {
    if (arms->count < MOST_ARMS) {
        arms->cells[arms->count] = carrier | cell_of_end(far);
        arms->far[arms->count++] = (uint8_t)far;
    }
}

static void extend_full(HSearch *hsearch, QueuedFull full) {
    const Pair *pair = pair_of(hsearch, full.ends[0], full.ends[1]);
    bool is_current = false;
    for (int i = 0; i < pair->fulls; i++)
        is_current |= pair->full[i] == full.carrier;
    for (int i = 0; i < 2 && is_current; i++) {
        int x = full.ends[i], z = full.ends[!i];
        if (z == FIRST_GROUP || z == FIRST_GROUP + 1)
            continue; // no way from edge to edge needs to pass through one
        and_rule(hsearch, x, z, full.carrier, &hsearch->arms[z][true]);
        if (is_group(x))
            and_rule(hsearch, x, z, full.carrier, &hsearch->arms[z][false]);
        add_arm(&hsearch->arms[z][is_group(x)], x, full.carrier);
    }
}

// A cell's arms to other cells: those that it touches, and those that share two neighbours with it.
static void add_bridges(Arms *arms, const Set *touches, int cell) {
    Set once = 0, twice = 0;
    FOR_EACH_WIDE_BIT (neighbour, touches[cell] ^ wide_bit(cell)) {
        add_arm(arms, neighbour, 0);
        twice |= once & touches[neighbour];
        once |= touches[neighbour];
    }
    FOR_EACH_WIDE_BIT (far, twice & ~touches[cell])
        for (Set shared = touches[cell] & touches[far], rest; (rest = shared & (shared - 1));
             shared = rest)
            add_arm(arms, far, (shared ^ rest) | (rest & -rest));
}

static void start(HSearch *hsearch, const Graph *graph, int side) {
    hsearch->done = false;
    hsearch->group_count = graph->group_count[side];
    hsearch->pair_count = hsearch->queued_count = 1;
    hsearch->smallest_queued = hsearch->work = 0;
    memset(hsearch->queue, 0, sizeof hsearch->queue);
    memset(hsearch->pair_at, 0, (size_t)hsearch->group_count * sizeof *hsearch->pair_at);
    Set touches[GRAPH_CELLS]; // as the graph's, but not by way of an edge
    memcpy(touches, graph->neighbours, (size_t)graph->count * sizeof *touches);
    for (int group = 0; group < hsearch->group_count; group++) {
        Set liberties = graph->liberties[side][group];
        Arms *arms = hsearch->arms[FIRST_GROUP + group];
        arms[false].count = arms[true].count = 0;
        FOR_EACH_WIDE_BIT (cell, liberties) {
            add_full(hsearch, FIRST_GROUP + group, cell, 0);
            touches[cell] |= group < 2 ? 0 : liberties;
        }
    }
    for (int cell = 0; cell < graph->count; cell++) {
        hsearch->arms[cell][false].count = hsearch->arms[cell][true].count = 0;
        add_bridges(&hsearch->arms[cell][false], touches, cell);
    }
}

static void add_links(HSearch *hsearch, const EdgeLinks *links) {
    for (const EdgeLink *link = links->each; link < links->each + links->count; link++)
        if (link->key == NO_KEY)
            add_full(hsearch, FIRST_GROUP + link->edge, link->end, link->carrier);
        else if (!hsearch->done)
            add_semi(hsearch, FIRST_GROUP + link->edge, link->end, link->carrier, link->key);
}

void hsearch_run(HSearch *hsearch, const Graph *graph, int side, bool is_to_move,
                 const EdgeLinks *known, EdgeConnections *found) {
    hsearch->found = found;
    start(hsearch, graph, side);
    add_links(hsearch, known);
    int extended = 0;
    while (!hsearch->done && hsearch->smallest_queued < SIZES && hsearch->work < MOST_WORK &&
           found->must_play && !(is_to_move && edge_connections_any(found))) {
        uint16_t *first = &hsearch->queue[hsearch->smallest_queued];
        if (!*first) {
            hsearch->smallest_queued++;
            continue;
        }
        QueuedFull full = hsearch->queued[*first];
        *first = full.next;
        extend_full(hsearch, full);
        if (++extended % FULLS_PER_CLOCK_CHECK == 0 && now_ms() > hsearch->deadline)
            break;
    }
}

void hsearch_list_links(const HSearch *hsearch, EdgeLinks *links) {
    links->count = 0;
    for (int group = 2; group < hsearch->group_count; group++)
        for (int edge = 0; edge < 2; edge++) {
            int index = hsearch->pair_at[group][FIRST_GROUP + edge];
            const Pair *pair = &hsearch->pairs[index];
            for (int i = 0; index && i < pair->fulls && links->count < MOST_LINKS; i++)
                links->each[links->count++] = (EdgeLink){pair->full[i], (int16_t)edge,
                                                         (int16_t)(FIRST_GROUP + group), NO_KEY};
        }
}
