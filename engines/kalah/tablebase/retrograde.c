// Retrograde analysis: builds one slice of the tablebase in a single pass, with no search. A move
// either puts a stone in a store, and so leads to a finished slice, or stays in its row and lowers
// that row's rank. So if pairs of rows are taken in order of rank, every move leads to a known
// value.
#include "tablebase/tablebase.h"

enum { POSITIONS_PER_CHECK = 4096 };

// The positions whose rows hold `fewer` and `stones - fewer` stones lead only to each other, so
// each thread takes one such split at a time.
typedef struct {
    int stones;
    atomic_int next_split, finished;
} Job;

static void list_rows(uint64_t *by_rank, uint64_t row, int hole, int left) {
    if (hole == tablebase.holes - 1) {
        row |= (uint64_t)left << 8 * hole;
        by_rank[row_rank(row)] = row;
        return;
    }
    for (int here = 0; here <= left; here++)
        list_rows(by_rank, row | (uint64_t)here << 8 * hole, hole + 1, left - here);
}

static uint64_t *rows_with(int stones) {
    uint64_t *by_rank = allocate(tablebase.rows_with[stones], sizeof *by_rank);
    list_rows(by_rank, 0, 0, stones);
    return by_rank;
}

// Most sowings do the same whatever the other row holds: they leave a known row behind, and spill
// into the first holes of the other. Knowing the ranks beforehand makes those a single lookup.
typedef struct {
    uint32_t rank;
    uint8_t total, spill, gain;
    bool again;
} PlainSowing;

typedef struct {
    uint64_t row;
    uint32_t rank_after_spill[PACKED_HOLES + 1];
    int total, plain_count;
    unsigned other_holes; // whose sowings may capture or end the game
    PlainSowing plain[PACKED_HOLES];
} KnownRow;

// Finds the row's plain sowings, by trying each against a row with a stone in every hole. There,
// any sowing that could capture does so.
static KnownRow analyse_row(uint64_t row) {
    int holes = tablebase.holes;
    KnownRow known = {row, .total = row_total(row)};
    for (int spill = 0; spill <= holes && known.total + spill <= MOST_TABLE_STONES; spill++)
        known.rank_after_spill[spill] = (uint32_t)row_rank(row + first_bytes(spill));
    for (int hole = 0; hole < holes; hole++) {
        if (byte_at(row, hole) == 0)
            continue;
        Sowing sowing = packed_sow((Packed){row, first_bytes(holes)}, hole, holes);
        uint64_t left = sowing.again ? sowing.next.own : sowing.next.other;
        if (sowing.gain > 1 || !left)
            known.other_holes |= 1U << hole;
        else
            known.plain[known.plain_count++] =
                (PlainSowing){(uint32_t)row_rank(left), (uint8_t)row_total(left),
                              (uint8_t)(known.total - row_total(left) - sowing.gain),
                              (uint8_t)sowing.gain, sowing.again};
    }
    return known;
}

static void fill_slot(const KnownRow *own, const KnownRow *other) {
    int best = INT8_MIN;
    for (const PlainSowing *move = own->plain; move < own->plain + own->plain_count; move++) {
        RowIndex mine = {move->total, move->rank};
        RowIndex theirs = {other->total + move->spill, other->rank_after_spill[move->spill]};
        best = max(best, move->gain + (move->again ? *tablebase_slot_at(mine, theirs)
                                                   : -*tablebase_slot_at(theirs, mine)));
    }
    FOR_EACH_BIT (hole, own->other_holes) {
        Sowing sowing = packed_sow((Packed){own->row, other->row}, (int)hole, tablebase.holes);
        int rest = tablebase_probe(sowing.next);
        best = max(best, sowing.gain + (sowing.again ? rest : -rest));
    }
    *tablebase_slot_at((RowIndex){own->total, own->rank_after_spill[0]},
                       (RowIndex){other->total, other->rank_after_spill[0]}) = (int8_t)best;
}

static bool fill_split(Worker *worker, int fewer, int more) {
    uint64_t *small_rows = rows_with(fewer), *large_rows = rows_with(more);
    KnownRow *small = allocate(tablebase.rows_with[fewer], sizeof *small);
    for (size_t j = 0; j < tablebase.rows_with[fewer]; j++)
        small[j] = analyse_row(small_rows[j]);
    size_t done = 0;
    for (size_t i = 0; i < tablebase.rows_with[more] && !worker->stopped; i++) {
        KnownRow large = analyse_row(large_rows[i]);
        // When both rows hold as many stones, each pair would otherwise come up twice.
        for (size_t j = 0; j < (fewer == more ? i + 1 : tablebase.rows_with[fewer]); j++) {
            fill_slot(&large, &small[j]);
            fill_slot(&small[j], &large);
            if (++done % POSITIONS_PER_CHECK == 0)
                worker_check(worker);
        }
    }
    free(small);
    free(small_rows);
    free(large_rows);
    return !worker->stopped;
}

static void work(Worker worker, void *shared) {
    Job *job = shared;
    for (int fewer; (fewer = job->next_split--) > 0 && !worker.stopped;)
        job->finished += fill_split(&worker, fewer, job->stones - fewer);
    // The helpers are stopped when the first worker returns, so it waits for them.
    while (worker.id == 0 && job->finished < job->stones / 2 && !worker.stopped)
        worker_wait(&worker);
}

bool retrograde_fill(Search *search, int stones) {
    Job job = {stones, stones / 2, 0};
    search_in_parallel(search, work, &job);
    return job.finished == stones / 2;
}
