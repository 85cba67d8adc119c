// Builds one layer of the endgame tables in a single pass, with no search. A move either banks a
// stone, and so leads to a layer that is finished, or stays in its row and lowers that row's rank.
// So going through the pairs of rows in order of rank, every move leads to a known value.
#include "tables.h"

enum { POSITIONS_PER_CHECK = 4096 };

// The positions whose rows hold `fewer` and `stones - fewer` stones lead only to each other, so
// each thread takes one such split at a time.
typedef struct {
    int stones;
    atomic_int next_split, finished;
} Job;

static void list_rows(uint64_t *by_rank, uint64_t row, int hole, int left) {
    if (hole == tables.holes - 1) {
        row |= (uint64_t)left << 8 * hole;
        by_rank[row_rank(row)] = row;
        return;
    }
    for (int here = 0; here <= left; here++)
        list_rows(by_rank, row | (uint64_t)here << 8 * hole, hole + 1, left - here);
}

static uint64_t *rows_with(int stones) {
    uint64_t *by_rank = allocate(tables.rows_with[stones], sizeof *by_rank);
    list_rows(by_rank, 0, 0, stones);
    return by_rank;
}

static void fill_slot(Packed rows) {
    int best = INT8_MIN, holes = tables.holes;
    for (int hole = 0; hole < holes; hole++) {
        if (byte_at(rows.own, hole) == 0)
            continue;
        Sowing sowing = packed_sow(rows, hole, holes);
        int rest = table_value(sowing.next);
        best = max(best, sowing.gain + (sowing.again ? rest : -rest));
    }
    *table_slot(rows) = (int8_t)best;
}

static bool fill_split(Worker *worker, int fewer, int more) {
    uint64_t *small = rows_with(fewer), *large = rows_with(more);
    size_t done = 0;
    for (size_t i = 0; i < tables.rows_with[more] && !worker->stopped; i++)
        // When both rows hold as many stones, each pair would otherwise come up twice.
        for (size_t j = 0; j < (fewer == more ? i + 1 : tables.rows_with[fewer]); j++) {
            fill_slot((Packed){large[i], small[j]});
            fill_slot((Packed){small[j], large[i]});
            if (++done % POSITIONS_PER_CHECK == 0)
                worker_check(worker);
        }
    free(small);
    free(large);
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

bool layer_fill(Search *search, int stones) {
    Job job = {stones, stones / 2, 0};
    search_in_parallel(search, work, &job);
    return job.finished == stones / 2;
}
