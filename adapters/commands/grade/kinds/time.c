#include "adapters/commands/grade/kinds/time.h"

#include "adapters/commands/grade/kinds/examiners.h"
#include "adapters/commands/grade/kinds/series.h"

// Fewer late moves than this may be the machine's doing, so the slowest is tried again.
enum { GAMES = 2, SURELY_LATE = 3 };

static void fail_as_late(Attempt *attempt) {
    const Observed *observed = &attempt->candidate->observed;
    attempt_show_case(attempt, observed->timed.slowest.situation.fen, 0);
    attempt->result.example.command = NULL; // its games were those of other tests
    attempt_conclude(attempt, TEST_FAILED,
                     "passed the limit of %lld ms in %lld of %lld moves; the slowest took %.0f ms",
                     (long long)attempt->candidate->player->tc.movetime,
                     (long long)observed->timed.late_moves, (long long)observed->timed.moves,
                     observed->timed.slowest_ms);
}

static void judge_second_try(Attempt *attempt) {
    const TimeControl *course = &attempt->candidate->player->tc;
    double ms = attempt->faulted ? attempt->fault.ms : attempt->seat->answer.ms;
    if (ms > (double)(course->movetime + course->margin))
        fail_as_late(attempt);
    else
        attempt_conclude(attempt, TEST_PASSED,
                         "one move took %.0f ms, but only %.0f ms when tried again; the limit is "
                         "%lld ms",
                         attempt->candidate->observed.timed.slowest_ms, ms,
                         (long long)course->movetime);
}

static void judge_clock(Attempt *attempt, const TimeControl *course) {
    double ms = attempt->candidate->observed.timed.longest_game_ms;
    bool is_late = course->increment == 0 && course->moves == 0 &&
                   ms > (double)(course->clock + course->margin);
    attempt_conclude(attempt, is_late ? TEST_FAILED : TEST_PASSED,
                     "its longest game took %.1f s; the limit is %g s", ms / 1000,
                     (double)course->clock / 1000);
}

void time_judge(Attempt *attempt) {
    const Observed *observed = &attempt->candidate->observed;
    const TimeControl *course = &attempt->candidate->player->tc;
    if (observed->timed.moves == 0) {
        attempt_conclude(attempt, TEST_UNMARKED, "cannot tell: it never had to move");
    } else if (observed->timed.late_moves >= SURELY_LATE) {
        fail_as_late(attempt);
    } else if (observed->timed.late_moves > 0) {
        attempt_restart(attempt);
        attempt_then(attempt,
                     seat_ask_alone(attempt->seat, &observed->timed.exam->rules, 0,
                                    &observed->timed.slowest.situation),
                     judge_second_try);
    } else if (course->clock != NO_LIMIT) {
        judge_clock(attempt, course);
    } else if (course->movetime == NO_LIMIT) {
        attempt_conclude(attempt, TEST_UNMARKED, "cannot tell: it was given no time limit");
    } else {
        attempt_conclude(attempt, TEST_PASSED,
                         "its slowest of %lld moves took %.0f ms; the limit is %lld ms",
                         (long long)observed->timed.moves, observed->timed.slowest_ms,
                         (long long)course->movetime);
    }
}

static size_t games_of(const Exam *exam) {
    return exam->test->games ? (size_t)exam->test->games : GAMES;
}

static bool prepare(Exam *exam, Error *error) {
    return series_prepare(exam, "random", games_of(exam), error);
}

// The games of earlier tests count, so it plays only those that are missing.
static void play_next(Attempt *attempt) {
    Series *series = (Series *)attempt;
    const Observed *observed = &attempt->candidate->observed;
    size_t games = games_of(attempt->exam);
    if (attempt->faulted && observed->timed.moves == 0)
        series_fail_by_fault(series);
    else if (series_has_next(series, games) && (size_t)observed->timed.games < games &&
             observed->timed.late_moves == 0)
        series_play(series, AGAINST_RANDOM, play_next);
    else
        time_judge(attempt);
}

const Examiner TIME_EXAMINER = {sizeof(Series), prepare, play_next, series_clear};
