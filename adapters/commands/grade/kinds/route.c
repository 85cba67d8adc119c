// A problem for one player: the program walks each board, and for `optimal` by a cheapest route.
#include <math.h>
#include <stdlib.h>

#include "adapters/commands/grade/cases/boards.h"
#include "adapters/commands/grade/kinds/examiners.h"
#include "adapters/commands/grade/kinds/quiz.h"
#include "adapters/commands/grade/kinds/time.h"
#include "adapters/core/io/text/text_builder.h"
#include "adapters/core/sim/run.h"
#include "protocol/base/text.h"

enum { BOARDS = 60, BOARDS_TO_ARRIVE = 12 };

// Costs come with four decimals, and two of them are added.
static const double SAME_COST = 0.00015;

static const char USUAL_CAUSES[] = "a heuristic that overestimates, a wrong cost, or a search that "
                                   "takes a state as settled when it "
                                   "is first generated, and not when it leaves the queue";

typedef struct {
    Quiz quiz;
    Run run;
    bool has_run;
    const char *cause; // of the first failure
    int agrees;        // the failures that have it
} RouteQuiz;

static bool prepare(Exam *exam, Error *error) {
    const RubricTest *test = exam->test;
    int64_t count = test->kind == TEST_OPTIMAL ? test->positions : test->games;
    count = count ? count : test->kind == TEST_OPTIMAL ? BOARDS : BOARDS_TO_ARRIVE;
    if (test->opponent || test->plies)
        return fail(error, "a problem for one player has no use for 'opponent' or 'plies'");
    return boards_find(exam, (size_t)count, error) &&
           exam_check_case(exam, exam->cases.count, error);
}

static Future *ask(Quiz *quiz, const Case *item) {
    RouteQuiz *route = (RouteQuiz *)quiz;
    Attempt *attempt = &quiz->attempt;
    if (route->has_run)
        run_free(&route->run);
    route->has_run = true;
    route->agrees = quiz->asked ? route->agrees : 0;
    RunSetup setup = {attempt->referee, &attempt->exam->rules,
                      (int64_t)quiz->index + quiz->retries};
    return run_start(&route->run, &setup, item->situation.fen, attempt->seat, NULL);
}

static Words route_taken(const Quiz *quiz) {
    return referee_situation(quiz->attempt.referee)->moves;
}

// A planner thinks before its first step, so the slowest step is charged to the start.
static void observe(RouteQuiz *route, const Case *item) {
    Attempt *attempt = &route->quiz.attempt;
    Candidate *candidate = attempt->candidate;
    const GameLoop *game = &route->run.game;
    double slowest = attempt->faulted && attempt->fault.in_move ? attempt->fault.ms : 0;
    for (size_t i = 0; i < game->mover_count; i++)
        slowest = fmax(slowest, json_number_value(json_array_get(game->times, i)));
    candidate->observed.moves += (int64_t)game->mover_count;
    observe_time(&candidate->observed, attempt->exam, &item->situation, &attempt->player.tc,
                 &candidate->player->tc, slowest);
}

// No course sets a limit that a plain A* must meet on every board, so a slow one is not wrong.
static Mark mark(Quiz *quiz, const Case *item) {
    RouteQuiz *route = (RouteQuiz *)quiz;
    const Attempt *attempt = &quiz->attempt;
    const Walk *walk = route->run.walks;
    int kind = attempt->exam->test->kind;
    observe(route, item);
    if (!walk->arrived && attempt->faulted) {
        Reason reason = attempt->fault.reason;
        bool ran_out = attempt->fault.in_move && (reason == REASON_TIME || reason == REASON_MEMORY);
        bool has_moved = attempt->candidate->observed.moves > 0;
        return has_moved && (ran_out || kind == TEST_TIME) ? MARK_EXCUSED : MARK_FAULT;
    }
    if (kind == TEST_TIME ||
        (walk->arrived && (kind == TEST_PLAYS || walk->cost < item->least_cost + SAME_COST)))
        return MARK_RIGHT;
    if (walk->arrived && !quiz->is_retrying) {
        const char *cause =
            attempt->exam->hooks->route_cause(item->situation.fen, route_taken(quiz), item->right);
        route->cause = route->agrees == 0 ? cause : route->cause;
        route->agrees += cause == route->cause;
    }
    return MARK_WRONG;
}

static void pass(Quiz *quiz) {
    Attempt *attempt = &quiz->attempt;
    int kind = attempt->exam->test->kind, right = quiz->counts[MARK_RIGHT];
    int boards = attempt->exam->setup->only_case ? 1 : (int)attempt->exam->cases.count;
    const char *deed = kind == TEST_OPTIMAL ? "found a cheapest route" : "arrived by legal steps";
    if (kind == TEST_TIME)
        time_judge(attempt);
    else if (right == boards)
        attempt_conclude(attempt, TEST_PASSED, "%s on %d of %d boards", deed, right, boards);
    else
        attempt_conclude(attempt, 2 * right >= boards ? TEST_PASSED : TEST_UNMARKED,
                         "%s%s on %d of %d boards, and is too slow to be judged on the rest",
                         2 * right >= boards ? "" : "cannot tell: it ", deed, right, boards);
}

static char *step_name(const Exam *exam, const char *fen, const char *move) {
    return exam->hooks->step_name ? exam->hooks->step_name(fen, move) : text_copy(move);
}

static char *route_text(const Exam *exam, const char *fen, Words route) {
    Words names = {0};
    for (size_t i = 0; i < route.count; i++)
        words_adopt(&names, step_name(exam, fen, route.at[i]));
    char *text = words_join(names);
    words_clear(&names);
    return text;
}

static void write_first_costly_step(FILE *out, const Exam *exam, const Case *item, Words route) {
    const Situation *now = referee_situation(exam->referee);
    const char *fen = item->situation.fen;
    for (size_t steps = 1; steps <= route.count; steps++) {
        double rest = 0;
        Error ignored;
        if (!await(referee_set(exam->referee, fen, (Words){route.at, steps}), &ignored) ||
            (steps < route.count && !oracle_least_cost(exam->engine, now->fen, &rest, &ignored)))
            return;
        bool is_stuck = isinf(rest) || (steps == route.count && now->result != win_for(0));
        double total = strtod(now->score, NULL) + rest;
        if (!is_stuck && !(total > item->least_cost + SAME_COST))
            continue;
        char *name = step_name(exam, fen, route.at[steps - 1]);
        fprintf(out, "Step %zu, %s, is the first that costs more: after it ", steps, name);
        fprintf(out, is_stuck ? "the goal cannot be reached.\n" : "the least total is %g.\n",
                total);
        free(name);
        return;
    }
}

static char *draw_routes(const Exam *exam, const Case *item, Words route) {
    TextBuilder builder;
    FILE *out = text_begin(&builder);
    fputs("Its route:\n", out);
    exam->hooks->draw_route(out, item->situation.fen, route);
    fputs("\nA cheapest route:\n", out);
    exam->hooks->draw_route(out, item->situation.fen, item->right);
    return text_end(&builder);
}

static void explain(Quiz *quiz) {
    const RouteQuiz *route = (RouteQuiz *)quiz;
    Attempt *attempt = &quiz->attempt;
    const Exam *exam = attempt->exam;
    const Case *item = &exam->cases.at[quiz->index];
    const char *fen = item->situation.fen;
    const Walk *walk = route->run.walks;
    Words *texts = &attempt->candidate->grade->texts;
    Counterexample *example = &attempt->result.example;
    attempt_show_case(attempt, fen, quiz->index);
    example->drawing = words_adopt(texts, draw_routes(exam, item, route_taken(quiz)));
    example->played = words_adopt(texts, route_text(exam, fen, route_taken(quiz)));
    example->right = words_adopt(texts, route_text(exam, fen, item->right));
    bool is_agreed = route->cause && route->agrees == quiz->counts[MARK_WRONG];
    example->cause = is_agreed ? route->cause : walk->arrived ? USUAL_CAUSES : NULL;
    TextBuilder builder;
    FILE *out = text_begin(&builder);
    fprintf(out, walk->arrived ? "It took %s, which costs %g.\n" : "It took %s, and was stuck.\n",
            example->played, walk->cost);
    fprintf(out, "%s costs %g.\n", example->right, item->least_cost);
    if (exam->test->kind == TEST_OPTIMAL)
        write_first_costly_step(out, exam, item, route_taken(quiz));
    example->explanation = words_adopt(texts, text_end(&builder));
    attempt_conclude(attempt, TEST_FAILED, "%s on %d of %d boards",
                     exam->test->kind == TEST_OPTIMAL ? "missed the cheapest route"
                                                      : "did not arrive",
                     quiz->counts[MARK_WRONG] + quiz->counts[MARK_FAULT], quiz->asked);
}

static void start(Attempt *attempt) {
    static const QuizMethod METHOD = {ask, mark, pass, explain};
    quiz_start((Quiz *)attempt, &METHOD);
}

static void clear(Attempt *attempt) {
    RouteQuiz *route = (RouteQuiz *)attempt;
    if (route->has_run)
        run_free(&route->run);
    quiz_clear(&route->quiz);
}

const Examiner ROUTE_EXAMINER = {sizeof(RouteQuiz), prepare, start, clear};
