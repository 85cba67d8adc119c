// `beats`: a sequential test, which stops as soon as the games so far settle it.
#include <math.h>

#include "adapters/commands/grade/kinds/examiners.h"
#include "adapters/commands/grade/kinds/series.h"

enum { GAMES = 40, MOST_FORFEITS = 3 };

// A program that is just good enough fails with about this chance, at each look and at the last.
static const double EARLY_RISK = 0.001, FINAL_RISK = 0.01;

// It passes early once its score is this much likelier than one with a quarter of the odds.
static const double PASSING_ODDS = 20;

typedef struct {
    Series series;
    int forfeits;
} Challenge;

static size_t games_of(const Exam *exam) {
    return exam->test->games ? (size_t)exam->test->games : GAMES;
}

static bool prepare(Exam *exam, Error *error) {
    return series_prepare(exam, NULL, games_of(exam), error);
}

// The binomial chance of no more than `wins` in so many games.
static double chance_of_at_most(int wins, int games, double score) {
    double chance = 0;
    for (int k = 0; k <= wins; k++)
        chance += exp(lgamma(games + 1) - lgamma(k + 1) - lgamma(games - k + 1) + k * log(score) +
                      (games - k) * log(1 - score));
    return chance;
}

// Wald's likelihood ratio.
static bool is_good_enough(double points, int games, double score) {
    double worse = score / (4 - 3 * score);
    return points * log(score / worse) + (games - points) * log((1 - score) / (1 - worse)) >=
           log(PASSING_ODDS);
}

static void conclude(Series *series, TestStatus status, double points) {
    Attempt *attempt = &series->attempt;
    const RubricTest *test = attempt->exam->test;
    bool is_short = points < test->score * series->played;
    attempt_conclude(attempt, status, "scored %g of %d against %s%s %g%%", points, series->played,
                     attempt->exam->opponent.name,
                     status == TEST_FAILED ? ", which is too few to be bad luck; it needs"
                     : is_short            ? ", which is within sampling error of"
                                           : "; it needs",
                     100 * test->score);
}

static void play_next(Attempt *attempt) {
    Challenge *challenge = (Challenge *)attempt;
    Series *series = &challenge->series;
    double score = fmin(fmax(attempt->exam->test->score, 0.001), 0.999);
    double points = series->wins + series->draws / 2.0;
    bool has_next = series_has_next(series, games_of(attempt->exam));
    bool is_too_weak = chance_of_at_most((int)ceil(points), series->played, score) <
                       (has_next ? EARLY_RISK : FINAL_RISK);
    challenge->forfeits += attempt->faulted;
    bool mostly_forfeits = challenge->forfeits >= MOST_FORFEITS && challenge->forfeits > points;
    if (attempt->faulted && (mostly_forfeits || is_too_weak || attempt->exam->setup->only_case))
        series_fail_by_fault(series);
    else if (is_too_weak)
        conclude(series, TEST_FAILED, points);
    else if (!has_next || is_good_enough(points, series->played, score))
        conclude(series, TEST_PASSED, points);
    else
        series_play(series, AGAINST_OPPONENT_VARIED, play_next);
}

const Examiner BEATS_EXAMINER = {sizeof(Challenge), prepare, play_next, series_clear};
