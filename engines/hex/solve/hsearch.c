// Connections grow from touching cells by two rules:
//
//   AND  x-z and z-y, with separate carriers, give x-y: a full connection if z is a group, and a
//        semi connection with key z if it is an empty cell
//   OR   semi connections that have no cell in common give a full one
//
// The limits below make it miss some connections, and never invent one.
#include "solve/hsearch.h"

#include <string.h>

enum {
    MOST_FULLS = 6,
    MOST_SEMIS = 16,
    MOST_LOCAL_CELLS = 2, // in a carrier between two empty cells: longer ones seldom help
    MOST_OR_STEPS = 30,
    MOST_PAIRS = 4000,
    MOST_QUEUED = 12000,
    MOST_WORK = 1500000, // a few milliseconds
    FULLS_PER_CLOCK_CHECK = 64,
};

// The ends of a connection are empty cells by their numbers, and then groups.
enum { FIRST_GROUP = 128, ENDS = FIRST_GROUP + MOST_GROUPS, SIZES = 64 };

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
    EdgeConnections found;
    bool is_to_move, done;
    int pair_count, queued_count, smallest_queued, work;
    uint16_t queue[SIZES]; // a list for each size of carrier, since small ones make the best parts
    uint16_t pair_at[ENDS][ENDS];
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
    int index = hsearch->pair_at[x][y];
    if (!index) {
        index = hsearch->pair_count++;
        hsearch->done |= hsearch->pair_count >= MOST_PAIRS - ENDS;
        hsearch->pair_at[x][y] = hsearch->pair_at[y][x] = (uint16_t)index;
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
    int size = count_wide(carrier);
    if (hsearch->done || (!is_group(x) && !is_group(y) && size > MOST_LOCAL_CELLS))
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
        hsearch->found.full = hsearch->done = true;
        hsearch->found.smallest = carrier;
    }
    size = min(size, SIZES - 1);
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

// A semi between the edges is a threat to win, and narrows the must-play region: the cells where
// the opponent can stop every such threat.
static void note_edge_semi(HSearch *hsearch, Set carrier, int key) {
    EdgeConnections *found = &hsearch->found;
    if (!found->semi || count_wide(carrier) < count_wide(found->smallest)) {
        found->smallest = carrier;
        found->key = key;
    }
    found->semi = true;
    if (found->must_play & ~carrier) {
        found->must_play &= carrier;
        found->carriers |= carrier;
    }
}

static void add_semi(HSearch *hsearch, int x, int y, Set carrier, int key) {
    Pair *pair = pair_of(hsearch, x, y);
    if (has_subset(pair->full, pair->fulls, carrier) ||
        has_subset(pair->semi, pair->semis, carrier))
        return;
    if (are_edges(x, y))
        note_edge_semi(hsearch, carrier, key);
    Set common = pair->common;
    pair->common &= carrier;
    pair->semis = drop_supersets(pair->semi, pair->semis, carrier);
    if (!pair->common && pair->fulls < MOST_FULLS) {
        Union search = {pair, MOST_OR_STEPS,
                        is_group(x) || is_group(y) ? GRAPH_CELLS + 1 : MOST_LOCAL_CELLS + 1};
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
static void and_rule(HSearch *hsearch, int x, int z, Set carrier, const Arms *arms, bool is_local) {
    Set taken = carrier | cell_of_end(x), so_far = carrier | cell_of_end(z);
    hsearch->work += arms->count;
    for (int i = 0; i < arms->count && !hsearch->done; i++) {
        int y = arms->far[i];
        if (arms->cells[i] & taken || y == x)
            continue;
        Set joined = (so_far | arms->cells[i]) ^ cell_of_end(y);
        if (is_group(z))
            add_full(hsearch, x, y, joined);
        else if (!is_local || count_wide(joined) < MOST_LOCAL_CELLS)
            add_semi(hsearch, x, y, joined, z);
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
        and_rule(hsearch, x, z, full.carrier, &hsearch->arms[z][true], false);
        if (is_group(x) || count_wide(full.carrier) + 2 * !is_group(z) <= MOST_LOCAL_CELLS)
            and_rule(hsearch, x, z, full.carrier, &hsearch->arms[z][false], !is_group(x));
        Arms *arms = &hsearch->arms[z][is_group(x)];
        if (arms->count < MOST_ARMS) {
            arms->cells[arms->count] = full.carrier | cell_of_end(x);
            arms->far[arms->count++] = (uint8_t)x;
        }
    }
}

static void start(HSearch *hsearch, const Graph *graph, int side) {
    int ends = FIRST_GROUP + graph->group_count[side];
    hsearch->found = (EdgeConnections){.must_play = graph_all(graph)};
    hsearch->done = false;
    hsearch->pair_count = hsearch->queued_count = 1;
    hsearch->smallest_queued = hsearch->work = 0;
    memset(hsearch->queue, 0, sizeof hsearch->queue);
    for (int end = 0; end < ends; end = end + 1 == graph->count ? FIRST_GROUP : end + 1) {
        memset(hsearch->pair_at[end], 0, sizeof hsearch->pair_at[end]);
        hsearch->arms[end][false].count = hsearch->arms[end][true].count = 0;
    }
    for (int cell = 0; cell < graph->count; cell++)
        FOR_EACH_WIDE_BIT (other, graph->neighbours[cell] & (wide_bit(cell) - 1))
            add_full(hsearch, cell, other, 0);
    for (int group = FIRST_GROUP; group < ends; group++)
        FOR_EACH_WIDE_BIT (cell, graph->liberties[side][group - FIRST_GROUP])
            add_full(hsearch, group, cell, 0);
}

EdgeConnections hsearch_run(HSearch *hsearch, const Graph *graph, int side, bool is_to_move) {
    start(hsearch, graph, side);
    EdgeConnections *found = &hsearch->found;
    int extended = 0;
    while (!hsearch->done && hsearch->smallest_queued < SIZES && hsearch->work < MOST_WORK &&
           found->must_play && !(is_to_move && found->semi)) {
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
    if (!found->full && !found->must_play) {
        found->full = true;
        found->smallest = found->carriers;
    }
    return *found;
}
