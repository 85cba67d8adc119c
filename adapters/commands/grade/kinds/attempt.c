#include "adapters/commands/grade/kinds/attempt.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/commands/grade/repeat.h"
#include "adapters/core/io/text/print.h"
#include "adapters/core/io/text/text_builder.h"

// A late move costs only the points for time, so the other tests wait this much longer for it.
enum { GRACE_MS = 4000 };
enum { ERROR_LINES = 8 };

static void set_time_control(Attempt *attempt, int64_t told) {
    const TimeControl *course = &attempt->candidate->player->tc;
    TimeControl *tc = &attempt->player.tc;
    *tc = *course;
    tc->margin += GRACE_MS;
    if (told && told < course->movetime) {
        tc->movetime = told;
        tc->margin += course->movetime - told;
    }
}

static void on_turn(void *context) {
    Attempt *attempt = context;
    if (attempt->next)
        attempt->next(attempt);
    else
        future_settle(&attempt->outcome, *attempt->problem.text ? attempt->problem.text : NULL);
}

Attempt *attempt_start(const Examiner *examiner, Exam *exam, Candidate *candidate,
                       const char *file) {
    const RubricTest *test = exam->test;
    Attempt *attempt = allocate(1, examiner->size);
    *attempt = (Attempt){examiner,
                         exam,
                         candidate,
                         *candidate->player,
                         .next = examiner->start,
                         .result = {test->name, (TestKind)test->kind, .out_of = test->points}};
    attempt->player.folder = file ? file : attempt->player.folder;
    set_time_control(attempt, test->movetime);
    attempt->seat = seat_new(&attempt->player, NULL);
    attempt->referee = referee_new(loop_main(), exam->setup->referee, &exam->rules);
    timer_init(&attempt->turn, loop_main(), on_turn, attempt);
    timer_set(&attempt->turn, 0);
    return attempt;
}

void attempt_free(Attempt *attempt) {
    if (!attempt)
        return;
    attempt->examiner->clear(attempt);
    seat_free(attempt->seat);
    referee_free(attempt->referee);
    timer_free(&attempt->turn);
    free(attempt);
}

static void on_settled(void *context, const char *problem) {
    Attempt *attempt = context;
    const Seat *seat = attempt->seat;
    attempt->faulted = seat->faulted;
    attempt->fault = seat->fault;
    if (problem && (!seat->faulted || seat->fault.severity == FAULT_SETUP))
        attempt_abort(attempt, problem);
    else
        timer_set(&attempt->turn, 0);
}

void attempt_then(Attempt *attempt, Future *request, Step next) {
    attempt->next = next;
    future_then(request, on_settled, attempt);
}

void attempt_restart(Attempt *attempt) {
    seat_free(attempt->seat);
    set_time_control(attempt, 0);
    attempt->seat = seat_new(&attempt->player, NULL);
}

static void end(Attempt *attempt) {
    attempt->next = NULL;
    timer_set(&attempt->turn, 0);
}

void attempt_conclude(Attempt *attempt, TestStatus status, const char *format, ...) {
    TestResult *result = &attempt->result;
    Error message;
    ERROR_FROM_ARGUMENTS(&message, format);
    result->message = grade_text(attempt->candidate->grade, "%s", message.text);
    result->status = status;
    result->points = status == TEST_PASSED ? result->out_of : 0;
    end(attempt);
}

void attempt_abort(Attempt *attempt, const char *problem) {
    error_set(&attempt->problem, "%s", problem);
    end(attempt);
}

void attempt_show_case(Attempt *attempt, const char *fen, size_t index) {
    Grade *grade = attempt->candidate->grade;
    Counterexample *example = &attempt->result.example;
    example->command =
        grade_text(grade, "%s --test %s --case %zu", attempt->candidate->command,
                   repeat_quote(attempt->exam->test->name, &grade->texts), index + 1);
    if (!fen)
        return;
    TextBuilder drawing;
    exam_draw(attempt->exam, text_begin(&drawing), fen);
    example->drawing = words_adopt(&grade->texts, text_end(&drawing));
    example->position = grade_text(grade, "%s", fen);
}

void attempt_show_errors(Attempt *attempt, const char *errors) {
    Words lines = {0};
    char *copy = text_copy(errors);
    for (char *rest = copy, *line; (line = strsep(&rest, "\n"));)
        if (line[strspn(line, " \t\r")])
            words_adopt(&lines, text_printable(line));
    TextBuilder builder;
    FILE *out = text_begin(&builder);
    for (size_t i = lines.count > ERROR_LINES ? lines.count - ERROR_LINES : 0; i < lines.count; i++)
        fprintf(out, "%s\n", lines.at[i]);
    const char *shown = words_adopt(&attempt->candidate->grade->texts, text_end(&builder));
    attempt->result.example.errors = *shown ? shown : NULL;
    words_clear(&lines);
    free(copy);
}

void attempt_fail_by_fault(Attempt *attempt, const Fault *fault, const char *fen, size_t index) {
    attempt_show_case(attempt, fault->in_move ? fen : NULL, index);
    attempt_show_errors(attempt, fault->errors);
    if (attempt->player.folder && strstr(fault->detail.text, "ModuleNotFoundError"))
        attempt->result.example.cause =
            "it runs in a sandbox with only what was handed in. If it imports a file of your own, "
            "grade the folder that holds both";
    if (strstr(fault->detail.text, "java.awt.HeadlessException"))
        attempt_conclude(attempt, TEST_UNMARKED,
                         "cannot tell: it opens a window, and here it has no screen");
    else
        attempt_conclude(attempt, TEST_FAILED, "%s", fault->detail.text);
}
