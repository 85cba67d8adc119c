#include "adapters/commands/grade/cases/boards.h"

#include <math.h>
#include <stdlib.h>

#include "adapters/core/sim/run.h"

enum { TRIES = 200, ONE_PLAIN_IN = 4 };

// On most random boards any greedy route is a cheapest one, so few of those are kept.
static bool consider(Exam *exam, const char *fen, Error *error) {
    Cases *cases = &exam->cases;
    double cost;
    if (!oracle_least_cost(exam->engine, fen, &cost, error))
        return false;
    bool is_wanted = cases->count % ONE_PLAIN_IN == 0 || exam->hooks->is_tricky(fen, cost);
    if (!isfinite(cost) || cost == 0 || !is_wanted)
        return true;
    if (!await(referee_set(exam->referee, fen, (Words){0}), error))
        return false;
    Case item = case_of(referee_situation(exam->referee));
    Words route = words_split(exam->engine->driver->report.pv);
    item.right = words_copy(route);
    item.size = item.least_cost = cost;
    ARRAY_PUSH(cases->at, cases->count) = item;
    free(route.at);
    return true;
}

bool boards_find(Exam *exam, size_t count, Error *error) {
    uint64_t random = (uint64_t)exam->setup->seed;
    KeyMap seen = {0};
    bool ok = true;
    pairs_set(&exam->engine_options, "Hash", "16", "");
    for (size_t tries = 0; ok && exam->cases.count < count && tries < TRIES * count; tries++) {
        char *fen = exam->hooks->make_board(exam->referee, roll(&random, 1 << 30), error);
        ok = fen && (!keymap_add(&seen, hash_text(0, fen), 0) || consider(exam, fen, error));
        free(fen);
    }
    keymap_clear(&seen);
    cases_sort_by_size(&exam->cases);
    return ok;
}
