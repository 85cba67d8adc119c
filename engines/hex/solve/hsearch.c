// Connections grow from touching cells by two rules:
//
//   AND  x-z and z-y, with separate carriers, give x-y: a full connection if z is a group, and a
//        half connection with key z if it is an empty cell
//   OR   half connections that have no cell in common give a full one
//
// The limits below make it miss some connections, and never invent one.
#include "solve/hsearch.h"

#include <string.h>

enum {
    MOST_FULLS = 6,
    MOST_HALVES = 16,
    MOST_LOCAL_CELLS = 2, // in a carrier between two empty cells: longer ones are many and idle
    MOST_OR_STEPS = 30,
    MOST_PAIRS = 4000,
    MOST_JOBS = 12000,
    MOST_WORK = 1500000, // a few milliseconds
};

// The ends of a connection are empty cells by their numbers, and then groups.
enum { FIRST_GROUP = 128, ENDS = FIRST_GROUP + MOST_GROUPS, SIZES = 64 };

typedef struct {
    uint8_t fulls, halves;
    Set common; // to all the halves
    Set full[MOST_FULLS], half[MOST_HALVES];
} Pair;

// A full connection, first waiting to be extended, then listed at each end for others to extend.
typedef struct {
    Set carrier;
    uint8_t ends[2];
    uint16_t next;
} Job;

enum { MOST_ARMS = 400 };

// The full connections from one end to cells, or to groups. Each set includes its far cell.
typedef struct {
    int count;
    Set cells[MOST_ARMS];
    uint8_t far[MOST_ARMS];
} Arms;

struct Connector {
    Links links;
    bool is_to_move, done;
    int pair_count, job_count, smallest_job, work;
    uint16_t queue[SIZES]; // a list for each size of carrier, since small ones make the best parts
    uint16_t pair_at[ENDS][ENDS];
    Pair pairs[MOST_PAIRS];
    Job jobs[MOST_JOBS];
    Arms arms[ENDS][2];
};

Connector *connector_new(void) {
    return must_exist(malloc(sizeof(Connector)));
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

static Pair *pair_of(Connector *connector, int x, int y) {
    int index = connector->pair_at[x][y];
    if (!index) {
        index = connector->pair_count++;
        connector->done |= connector->pair_count >= MOST_PAIRS - ENDS;
        connector->pair_at[x][y] = connector->pair_at[y][x] = (uint16_t)index;
        connector->pairs[index].fulls = connector->pairs[index].halves = 0;
        connector->pairs[index].common = ~(Set)0;
    }
    return &connector->pairs[index];
}

// Whether one of the carriers makes this one needless.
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

static void add_full(Connector *connector, int x, int y, Set carrier) {
    int size = count_wide(carrier);
    if (connector->done || (!is_group(x) && !is_group(y) && size > MOST_LOCAL_CELLS))
        return;
    Pair *pair = pair_of(connector, x, y);
    if (has_subset(pair->full, pair->fulls, carrier))
        return;
    pair->fulls = drop_supersets(pair->full, pair->fulls, carrier);
    if (pair->fulls == MOST_FULLS)
        return;
    pair->full[pair->fulls++] = carrier;
    pair->halves = drop_supersets(pair->half, pair->halves, carrier);
    if (are_edges(x, y)) {
        connector->links.full = connector->done = true;
        connector->links.smallest = carrier;
    }
    size = min(size, SIZES - 1);
    connector->jobs[connector->job_count] =
        (Job){carrier, {(uint8_t)x, (uint8_t)y}, connector->queue[size]};
    connector->queue[size] = (uint16_t)connector->job_count++;
    connector->smallest_job = min(connector->smallest_job, size);
    connector->done |= connector->job_count == MOST_JOBS;
}

typedef struct {
    const Pair *pair;
    int steps, best_size;
    Set best;
} Union;

// Looks for the smallest union of halves with no common cell: some half must lack the lowest one.
static void unite(Union *search, Set common, Set carrier) {
    const Pair *pair = search->pair;
    Set lowest = common & -common;
    for (int i = 0; i < pair->halves && search->steps > 0; i++) {
        if (pair->half[i] & lowest)
            continue;
        Set larger = carrier | pair->half[i];
        int size = count_wide(larger);
        if (size >= search->best_size || has_subset(pair->full, pair->fulls, larger))
            continue;
        search->steps--;
        if (common & pair->half[i]) {
            unite(search, common & pair->half[i], larger);
        } else {
            search->best = larger;
            search->best_size = size;
        }
    }
}

// Between the edges no half may be lost for want of room, since each narrows the other's choice.
static void note_threat(Connector *connector, Set carrier, int key) {
    Links *links = &connector->links;
    if (!links->half || count_wide(carrier) < count_wide(links->smallest)) {
        links->smallest = carrier;
        links->key = key;
    }
    links->half = true;
    if (links->must_play & ~carrier) {
        links->must_play &= carrier;
        links->reasons |= carrier;
    }
}

static void add_half(Connector *connector, int x, int y, Set carrier, int key) {
    Pair *pair = pair_of(connector, x, y);
    if (has_subset(pair->full, pair->fulls, carrier) ||
        has_subset(pair->half, pair->halves, carrier))
        return;
    if (are_edges(x, y))
        note_threat(connector, carrier, key);
    Set common = pair->common;
    pair->common &= carrier;
    pair->halves = drop_supersets(pair->half, pair->halves, carrier);
    if (!pair->common && pair->fulls < MOST_FULLS) {
        Union search = {pair, MOST_OR_STEPS,
                        is_group(x) || is_group(y) ? GRAPH_CELLS + 1 : MOST_LOCAL_CELLS + 1};
        unite(&search, carrier, carrier);
        connector->work += 4 * (MOST_OR_STEPS - search.steps);
        if (search.best)
            add_full(connector, x, y, search.best);
        if (search.best == carrier)
            return;
    }
    // The last places are kept for halves that bring a full connection nearer.
    if (pair->halves < (pair->common != common ? MOST_HALVES : MOST_HALVES * 3 / 4))
        pair->half[pair->halves++] = carrier;
}

// The AND rule, for the connection from x to z and those that z already has.
static void extend(Connector *connector, int x, int z, Set carrier, const Arms *arms,
                   bool is_local) {
    Set taken = carrier | cell_of_end(x), so_far = carrier | cell_of_end(z);
    connector->work += arms->count;
    for (int i = 0; i < arms->count && !connector->done; i++) {
        int y = arms->far[i];
        if (arms->cells[i] & taken || y == x)
            continue;
        Set joined = (so_far | arms->cells[i]) ^ cell_of_end(y);
        if (is_group(z))
            add_full(connector, x, y, joined);
        else if (!is_local || count_wide(joined) < MOST_LOCAL_CELLS)
            add_half(connector, x, y, joined, z);
    }
}

static void run_job(Connector *connector, Job job) {
    const Pair *pair = pair_of(connector, job.ends[0], job.ends[1]);
    bool is_current = false;
    for (int i = 0; i < pair->fulls; i++)
        is_current |= pair->full[i] == job.carrier;
    for (int i = 0; i < 2 && is_current; i++) {
        int x = job.ends[i], z = job.ends[!i];
        if (z == FIRST_GROUP || z == FIRST_GROUP + 1)
            continue; // no way from edge to edge needs to pass through one
        extend(connector, x, z, job.carrier, &connector->arms[z][true], false);
        if (is_group(x) || count_wide(job.carrier) + 2 * !is_group(z) <= MOST_LOCAL_CELLS)
            extend(connector, x, z, job.carrier, &connector->arms[z][false], !is_group(x));
        Arms *arms = &connector->arms[z][is_group(x)];
        if (arms->count < MOST_ARMS) {
            arms->cells[arms->count] = job.carrier | cell_of_end(x);
            arms->far[arms->count++] = (uint8_t)x;
        }
    }
}

static void start(Connector *connector, const Graph *graph, int side) {
    int ends = FIRST_GROUP + graph->group_count[side];
    connector->links = (Links){.must_play = graph_all(graph)};
    connector->done = false;
    connector->pair_count = connector->job_count = 1;
    connector->smallest_job = connector->work = 0;
    memset(connector->queue, 0, sizeof connector->queue);
    for (int end = 0; end < ends; end = end + 1 == graph->count ? FIRST_GROUP : end + 1) {
        memset(connector->pair_at[end], 0, sizeof connector->pair_at[end]);
        connector->arms[end][false].count = connector->arms[end][true].count = 0;
    }
    for (int cell = 0; cell < graph->count; cell++)
        FOR_EACH_WIDE_BIT (other, graph->neighbours[cell] & (wide_bit(cell) - 1))
            add_full(connector, cell, other, 0);
    for (int group = FIRST_GROUP; group < ends; group++)
        FOR_EACH_WIDE_BIT (cell, graph->liberties[side][group - FIRST_GROUP])
            add_full(connector, group, cell, 0);
}

Links find_links(Connector *connector, const Graph *graph, int side, bool is_to_move) {
    start(connector, graph, side);
    Links *links = &connector->links;
    while (!connector->done && connector->smallest_job < SIZES && connector->work < MOST_WORK &&
           links->must_play && !(is_to_move && links->half)) {
        uint16_t *first = &connector->queue[connector->smallest_job];
        if (!*first) {
            connector->smallest_job++;
            continue;
        }
        Job job = connector->jobs[*first];
        *first = job.next;
        run_job(connector, job);
    }
    if (!links->full && !links->must_play) {
        links->full = true;
        links->smallest = links->reasons;
    }
    return *links;
}
