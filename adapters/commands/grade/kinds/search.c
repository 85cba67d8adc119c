// `search`: positions that the rules decide within the depth, in which some move gives that away.
#include <stdlib.h>

#include "adapters/commands/grade/cases/positions.h"
#include "adapters/commands/grade/kinds/diagnosis.h"
#include "adapters/commands/grade/kinds/examiners.h"
#include "adapters/commands/grade/kinds/quiz.h"
#include "adapters/core/io/text/text_builder.h"
#include "protocol/base/text.h"

enum { POSITIONS = 100 };

typedef struct {
    Quiz quiz;
    Refutation refutation; // of the last wrong move
    Failures failures;
} SearchQuiz;

static bool prepare(Exam *exam, Error *error) {
    const RubricTest *test = exam->test;
    // With no evaluation every open line is worth the same, so alpha-beta cuts off the most.
    pairs_set(&exam->engine_options, "Agent", "alphabeta", "");
    pairs_set(&exam->engine_options, "Heuristic", "none", "");
    pairs_set(&exam->engine_options, "Hash", "1", "");
    exam->prover = (Prover){NULL, exam->hooks, exam->referee, exam->engine, (int)test->depth};
    size_t count = test->positions ? (size_t)test->positions : POSITIONS;
    return positions_find(&exam->prover, exam->setup->seed, count, &exam->cases, error) &&
           exam_check_case(exam, exam->cases.count, error);
}

static Future *ask(Quiz *quiz, const Case *item) {
    const Exam *exam = quiz->attempt.exam;
    if (quiz->asked == 0)
        ((SearchQuiz *)quiz)->failures = (Failures){0};
    return seat_ask_alone(quiz->attempt.seat, &exam->rules, (int64_t)quiz->index + quiz->retries,
                          &item->situation);
}

static void forget_refutation(SearchQuiz *search) {
    words_clear(&search->refutation.line);
    words_clear(&search->refutation.right_line);
}

// A search that evaluates its last ply without asking whether the game has ended there is one of
// the usual ways to count depth. From outside it looks one ply short, so that is excused.
static Mark mark(Quiz *quiz, const Case *item) {
    SearchQuiz *search = (SearchQuiz *)quiz;
    Attempt *attempt = &quiz->attempt;
    Prover *prover = &attempt->exam->prover;
    if (attempt->faulted)
        return MARK_FAULT;
    const char *move = attempt->seat->answer.move;
    observe_search(&attempt->candidate->observed, attempt->seat);
    forget_refutation(search);
    if (words_index(item->right, move) >= 0 ||
        !prover->method->refute(prover, item, move, &search->refutation))
        return MARK_RIGHT;
    if (!quiz->is_retrying)
        failures_add(&search->failures, item, move, &search->refutation);
    unsigned hidden = prover->hooks->end_themes;
    bool is_at_last_ply = search->refutation.plies == prover->depth && prover->depth > 2;
    return is_at_last_ply && (search->refutation.themes & hidden) == hidden ? MARK_EXCUSED
                                                                            : MARK_WRONG;
}

static void conclude(Quiz *quiz, TestStatus status, const char *verb, int count, const char *note) {
    Attempt *attempt = &quiz->attempt;
    const Exam *exam = attempt->exam;
    char *pruning = observed_pruning(&attempt->candidate->observed, exam);
    if (exam->prover.error.text[0])
        attempt_abort(attempt, exam->prover.error.text);
    else
        attempt_conclude(attempt, status,
                         "%s in %d of %d positions that are decided within %lld plies%s%s", verb,
                         count, quiz->asked, (long long)exam->test->depth, note, pruning);
    free(pruning);
}

static void pass(Quiz *quiz) {
    conclude(quiz, TEST_PASSED, "kept the result", quiz->counts[MARK_RIGHT],
             quiz->counts[MARK_EXCUSED] == 0
                 ? ""
                 : "; the rest turn on the very last ply, so this cannot tell whether it is a ply "
                   "short or only evaluates there without testing for the end of the game");
}

static void write_themes(FILE *out, const GradeHooks *hooks, unsigned themes) {
    for (size_t i = 0; i < hooks->theme_count; i++)
        if (themes >> i & 1 && hooks->themes[i].label)
            fprintf(out, " (%s)", hooks->themes[i].label);
}

// Like "South 6 (extra turn), South 5, North 1; North wins by 2."
static void write_line(FILE *out, Prover *prover, const Case *item, Words line) {
    const Situation *now = referee_situation(prover->referee);
    const Situation *root = &item->situation;
    bool ok = prover_await(prover, referee_set(prover->referee, root->start, root->moves));
    for (size_t i = 0; ok && i < line.count; i++) {
        char *fen = text_copy(now->fen);
        fprintf(out, "%s%s %s", i ? ", " : "  ", now->sides.at[now->side], line.at[i]);
        if ((ok = prover_await(prover, referee_play(prover->referee, line.at[i]))))
            write_themes(out, prover->hooks, prover_themes(prover, fen, line.at[i]));
        free(fen);
    }
    long margin = labs(strtol(now->score, NULL, 10));
    if (now->result == RESULT_DRAW)
        fputs("; it is a draw", out);
    else if (now->result != RESULT_NONE)
        fprintf(out, margin ? "; %s wins by %ld" : "; %s wins",
                now->sides.at[now->result == RESULT_P2_WIN], margin);
    fputs(now->result == RESULT_NONE ? ", ...\n" : ".\n", out);
}

static char *explanation(const SearchQuiz *search, const Case *item) {
    const Attempt *attempt = &search->quiz.attempt;
    Exam *exam = attempt->exam;
    const Refutation *why = &search->refutation;
    const char *played = why->line.at[0], *right = why->right_line.at[0];
    TextBuilder builder;
    FILE *out = text_begin(&builder);
    fprintf(out, "It played %s, which gives away the %s:\n", played, item->is_won ? "win" : "draw");
    write_line(out, &exam->prover, item, why->line);
    fprintf(out, "%s keeps it:\n", right);
    write_line(out, &exam->prover, item, why->right_line);
    if (exam->hooks->write_call && SEAT_KINDS[attempt->player.proto].submission)
        exam->hooks->write_call(out, item->situation.fen, played, right);
    return text_end(&builder);
}

static void explain(Quiz *quiz) {
    SearchQuiz *search = (SearchQuiz *)quiz;
    Attempt *attempt = &quiz->attempt;
    const Case *item = &attempt->exam->cases.at[quiz->index];
    Words *texts = &attempt->candidate->grade->texts;
    Counterexample *example = &attempt->result.example;
    attempt_show_case(attempt, item->situation.fen, quiz->index);
    if (attempt->seat->process)
        attempt_show_errors(attempt, process_last_errors(attempt->seat->process));
    example->played = words_append(texts, search->refutation.line.at[0]);
    example->right = words_append(texts, search->refutation.right_line.at[0]);
    example->line = words_adopt(texts, words_join(search->refutation.line));
    example->explanation = words_adopt(texts, explanation(search, item));
    char *cause = diagnose(&search->failures, attempt->exam, (size_t)quiz->asked);
    example->cause = cause ? words_adopt(texts, cause) : NULL;
    conclude(quiz, TEST_FAILED, "gave away the result", max(search->failures.count, 1), "");
}

static void start(Attempt *attempt) {
    static const QuizMethod METHOD = {ask, mark, pass, explain};
    quiz_start((Quiz *)attempt, &METHOD);
}

static void clear(Attempt *attempt) {
    forget_refutation((SearchQuiz *)attempt);
    quiz_clear((Quiz *)attempt);
}

const Examiner SEARCH_EXAMINER = {sizeof(SearchQuiz), prepare, start, clear};
