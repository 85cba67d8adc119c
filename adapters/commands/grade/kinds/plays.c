// `plays`: whole games, against a random player to win some and against the engine to lose some.
#include "adapters/commands/grade/kinds/examiners.h"
#include "adapters/commands/grade/kinds/series.h"

enum { GAMES = 6 };

static size_t games_of(const Exam *exam) {
    return exam->test->games ? (size_t)exam->test->games : GAMES;
}

static bool prepare(Exam *exam, Error *error) {
    return series_prepare(exam, "depth=6 nodes=20000", games_of(exam), error);
}

// Of every two pairs of games, the first is against the engine.
static void play_next(Attempt *attempt) {
    Series *series = (Series *)attempt;
    if (attempt->faulted)
        series_fail_by_fault(series);
    else if (series_has_next(series, games_of(attempt->exam)))
        series_play(series, series_next_index(series) % 4 < 2 ? AGAINST_OPPONENT : AGAINST_RANDOM,
                    play_next);
    else
        attempt_conclude(attempt, TEST_PASSED,
                         "played every move legally: won %d, drew %d and lost %d", series->wins,
                         series->draws, series->losses);
}

const Examiner PLAYS_EXAMINER = {sizeof(Series), prepare, play_next, series_clear};
