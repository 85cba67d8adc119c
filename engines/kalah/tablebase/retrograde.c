// Retrograde analysis: builds one slice of the tablebase with no search. A move either puts a stone
// in a store, and so leads to a finished slice, or is quiet: it stays in its row, and lowers that
// row's rank. So if pairs of rows are taken in order of rank, every move leads to a known value.
#include "tablebase/tablebase.h"

// A move hands the turn to the other row, so it reads down a column of the table. Taking the other
// rows a tile at a time keeps those cache lines at hand for the next row.
enum { TILE = 256, ROWS_PER_CHECK = 16 };

// The positions whose rows hold `fewer` and `stones - fewer` stones lead only to each other, so
// each thread takes one such split at a time.
typedef struct {
    int stones;
    atomic_int next_split, finished;
} LayerBuild;

static void list_rows(uint64_t *by_rank, uint64_t row, int hole, int left) {
    if (hole == tablebase.holes - 1) {
        row |= (uint64_t)left << 8 * hole;
        by_rank[row_rank(row)] = row;
        return;
    }
    for (int here = 0; here <= left; here++)
        list_rows(by_rank, row | (uint64_t)here << 8 * hole, hole + 1, left - here);
}

// All the rows with some total, by rank.
typedef struct {
    uint64_t *at;
    size_t count;
    int total;
} Rows;

static Rows rows_with(int total) {
    Rows rows = {allocate(tablebase.rows_with[total], sizeof *rows.at), tablebase.rows_with[total],
                 total};
    list_rows(rows.at, 0, 0, total);
    return rows;
}

// The values with the mover's rows down, and the other's across.
static int8_t *values_of(const Rows *own, const Rows *other) {
    const Slice *slice = &tablebase.slices[own->total + other->total];
    return (int8_t *)slice->file.data + slice->starts[own->total];
}

// If a row is empty, each side takes its own.
static inline int value_at(RowIndex own, RowIndex other) {
    return own.total && other.total ? slot_value(tablebase_slot_at(own, other))
                                    : own.total - other.total;
}

static inline void raise_to(int8_t *best, int value) {
    *best = (int8_t)max(*best, value);
}

// Some of the other side's rows. What a sowing makes of them depends only on how many stones it
// spills and which hole it empties, so their new indexes are worked out once for each such pair.
typedef struct {
    const uint64_t *rows;
    size_t count;
    RowIndex *after[MOST_TABLE_STONES][PACKED_HOLES + 1];
} Tile;

static const RowIndex *indexes_after(Tile *tile, Scatter move) {
    int opposite = move.is_lone ? tablebase.holes - 1 - move.last : PACKED_HOLES;
    RowIndex **known = &tile->after[row_total(move.spill)][opposite];
    if (*known)
        return *known;
    *known = allocate(tile->count, sizeof **known);
    for (size_t j = 0; j < tile->count; j++) {
        uint64_t row = tile->rows[j] + move.spill;
        (*known)[j] = row_index(move.is_lone ? without_byte(row, opposite) : row);
    }
    return *known;
}

// Tries one sowing against the tile's rows, wherever it puts a stone in the store.
static inline void try_gaining(Scatter move, Tile *tile, int *best) {
    const RowIndex *others = indexes_after(tile, move);
    RowIndex left = row_index(move.is_lone ? without_byte(move.own, move.last) : move.own);
    int uncaptured = row_total(tile->rows[0] + move.spill);
    if (move.is_lone) {
        for (size_t j = 0; j < tile->count; j++) {
            int taken = uncaptured - others[j].total;
            if (lone_stone_captures(taken))
                best[j] = max(best[j], move.gain + taken + 1 - value_at(others[j], left));
        }
    } else if (move.last == tablebase.holes) {
        for (size_t j = 0; j < tile->count; j++)
            best[j] = max(best[j], move.gain + value_at(left, others[j]));
    } else if (move.gain > 0) {
        for (size_t j = 0; j < tile->count; j++)
            best[j] = max(best[j], move.gain - value_at(others[j], left));
    }
}

static void fill_row(uint64_t row, Tile *tile, int8_t *values) {
    int best[TILE];
    for (int j = 0; j < TILE; j++)
        best[j] = INT8_MIN;
    for (int hole = 0; hole < tablebase.holes; hole++)
        if (byte_at(row, hole) > 0)
            try_gaining(packed_scatter(row, hole, tablebase.holes), tile, best);
    for (size_t j = 0, count = tile->count; j < count; j++)
        values[j] = (int8_t)best[j];
}

static bool may_go_on(Worker *worker, size_t row) {
    if (row % ROWS_PER_CHECK == 0)
        worker_check(worker);
    return !worker->stopped;
}

static void fill_gaining(Worker *worker, const Rows *own, const Rows *other) {
    for (size_t first = 0; first < other->count; first += TILE) {
        Tile tile = {other->at + first, (size_t)min64(TILE, (int64_t)(other->count - first))};
        for (size_t i = 0; i < own->count && may_go_on(worker, i); i++)
            fill_row(own->at[i], &tile, values_of(own, other) + i * other->count + first);
        for (int spill = 0; spill < MOST_TABLE_STONES; spill++)
            for (int hole = 0; hole <= PACKED_HOLES; hole++)
                free(tile.after[spill][hole]);
    }
}

typedef struct {
    size_t from, to;   // ranks
    uint64_t opposite; // it is quiet only if this hole of the other row is empty; 0 if always
} QuietMove;

static size_t list_quiet(const Rows *rows, size_t first, size_t end, QuietMove *moves) {
    size_t count = 0;
    for (size_t rank = first; rank < end; rank++)
        for (int hole = 0; hole < tablebase.holes; hole++) {
            Scatter move = packed_scatter(rows->at[rank], hole, tablebase.holes);
            if (byte_at(rows->at[rank], hole) == 0 || move.gain > 0 ||
                (move.is_lone && lone_stone_captures(0)))
                continue;
            uint64_t opposite = move.is_lone ? 0xFFULL << 8 * (tablebase.holes - 1 - move.last) : 0;
            moves[count++] = (QuietMove){rank, row_rank(move.own), opposite};
        }
    return count;
}

// For each large row, its own quiet moves read the values of earlier large rows. Those of the small
// rows then read the values that this has just finished.
static void fill_quiet(Worker *worker, const Rows *large, const Rows *small) {
    int8_t *large_moves = values_of(large, small), *small_moves = values_of(small, large);
    for (size_t first = 0; first < small->count; first += TILE) {
        size_t end = (size_t)min64((int64_t)first + TILE, (int64_t)small->count);
        QuietMove replies[TILE * PACKED_HOLES], moves[PACKED_HOLES];
        size_t reply_count = list_quiet(small, first, end, replies);
        for (size_t i = 0; i < large->count && may_go_on(worker, i); i++) {
            int8_t *values = large_moves + i * small->count;
            for (size_t m = list_quiet(large, i, i + 1, moves); m-- > 0;)
                for (size_t j = first; j < end; j++) {
                    int value = -small_moves[j * large->count + moves[m].to];
                    raise_to(&values[j], small->at[j] & moves[m].opposite ? INT8_MIN : value);
                }
            for (const QuietMove *reply = replies; reply < replies + reply_count; reply++) {
                int value = -values[reply->to];
                raise_to(&small_moves[reply->from * large->count + i],
                         large->at[i] & reply->opposite ? INT8_MIN : value);
            }
        }
    }
}

static bool fill_split(Worker *worker, int fewer, int more) {
    Rows small = rows_with(fewer), large = rows_with(more);
    fill_gaining(worker, &large, &small);
    if (fewer < more)
        fill_gaining(worker, &small, &large);
    fill_quiet(worker, &large, &small);
    free(small.at);
    free(large.at);
    return !worker->stopped;
}

static void work(Worker worker, void *shared) {
    LayerBuild *build = shared;
    for (int fewer; (fewer = build->next_split--) > 0 && !worker.stopped;)
        build->finished += fill_split(&worker, fewer, build->stones - fewer);
    // The helpers are stopped when the first worker returns, so it waits for them.
    while (worker.id == 0 && build->finished < build->stones / 2 && !worker.stopped)
        worker_wait(&worker);
}

bool retrograde_fill(Search *search, int stones) {
    LayerBuild build = {stones, stones / 2, 0};
    search_in_parallel(search, work, &build);
    return build.finished == stones / 2;
}
