#include "adapters/commands/grade/marking.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/commands/grade/kinds/examiners.h"
#include "adapters/commands/grade/repeat.h"
#include "adapters/commands/grade/test_file.h"
#include "adapters/core/game/pool.h"
#include "adapters/core/io/files/path.h"
#include "adapters/core/io/terminal/terminal.h"
#include "adapters/core/submissions/program.h"
#include "protocol/base/text.h"

typedef struct {
    const Marking *marking;
    Grade *grades;
    Exam *exams;
    size_t exam_count;
    size_t next, done; // of the players
} Session;

// Grades one program at a time, test by test.
typedef struct {
    Worker worker;
    Candidate candidate;
    Attempt *attempt;
    const char *usual_failure; // why its usual file can make no move at all, or NULL
    bool has_own_file;         // in this test
} Marker;

static const Examiner *examiner_of(const Exam *exam) {
    static const Examiner *const EXAMINERS[TEST_KIND_COUNT] = {&PLAYS_EXAMINER, &TIME_EXAMINER,
                                                               &SEARCH_EXAMINER, &BEATS_EXAMINER};
    if (exam->test->kind == TEST_MANUAL)
        return NULL;
    return exam->is_solo ? &ROUTE_EXAMINER : EXAMINERS[exam->test->kind];
}

static bool prepare_exams(Session *session, Error *error) {
    const Marking *marking = session->marking;
    const Rubric *rubric = marking->rubric;
    session->exams = allocate(rubric->count, sizeof *session->exams);
    for (const RubricTest *test = rubric->tests; test < rubric->tests + rubric->count; test++) {
        if (marking->only_test && !text_same_name(test->name, marking->only_test))
            continue;
        Exam *exam = &session->exams[session->exam_count++];
        status_line_show("Preparing %s", test->name);
        if (!exam_init(exam, &marking->setup, test, error) ||
            (examiner_of(exam) && !examiner_of(exam)->prepare(exam, error)))
            return fail(error, "[test %s]: %s", test->name, error->text);
    }
    return true;
}

// A build holds up the loop, so all are done before any clock runs. A failure shows in the tests.
static void build_programs(const Session *session) {
    const Marking *marking = session->marking;
    for (size_t i = 0; i < marking->count && !loop_interrupted(); i++) {
        Program program;
        if (session->grades[i].count > 0)
            continue;
        status_line_show("Building %zu of %zu", i + 1, marking->count);
        program_prepare(&program, &marking->players[i], &marking->setup.rules, false, &(Error){0});
        program_free(&program);
    }
}

// Only a submission's content is known, so only its grade is kept.
static uint64_t key_of(const Marking *marking, const Player *player) {
    uint64_t hash =
        hash_text(hash_number(marking->settings_hash, player->fingerprint), player->name);
    return hash_text(hash, player->student ? player->student : "");
}

static void add_result(Grade *grade, const RubricTest *test, TestStatus status, const char *why) {
    ARRAY_PUSH(grade->tests, grade->count) = (TestResult){test->name, (TestKind)test->kind, status,
                                                          .out_of = test->points, .message = why};
}

static void finish_program(Marker *marker) {
    Session *session = marker->worker.context;
    Candidate *candidate = &marker->candidate;
    const Marking *marking = session->marking;
    Error error;
    observed_free(&candidate->observed);
    session->done++;
    if (candidate->player->fingerprint &&
        !journal_add(marking->journal, key_of(marking, candidate->player), candidate->grade,
                     &error))
        pool_fail(marker->worker.pool, error.text);
    else
        worker_done(&marker->worker);
}

static void on_attempt_end(void *context, const char *problem);

// Returns false if the test needs no attempt, and has its result already.
static bool start_attempt(Marker *marker, Exam *exam) {
    const Session *session = marker->worker.context;
    const RubricTest *test = exam->test;
    Candidate *candidate = &marker->candidate;
    Grade *grade = candidate->grade;
    const char *file = NULL;
    Error why;
    if (test->kind == TEST_MANUAL) {
        add_result(grade, test, TEST_UNMARKED, test->about ? test->about : "for a person to mark");
    } else if (!test_file_choose(session->marking->rubric, test, candidate->player, &grade->texts,
                                 &file, &why)) {
        add_result(grade, test, TEST_UNMARKED, grade_text(grade, "%s", why.text));
    } else if (marker->usual_failure && !file) {
        add_result(grade, test, TEST_FAILED, marker->usual_failure);
    } else {
        marker->has_own_file = file != NULL;
        marker->attempt = attempt_start(examiner_of(exam), exam, candidate, file);
        future_then(&marker->attempt->outcome, on_attempt_end, marker);
    }
    return marker->attempt != NULL;
}

static void take_next_test(Marker *marker) {
    const Session *session = marker->worker.context;
    const Grade *grade = marker->candidate.grade;
    while (grade->count < session->exam_count) {
        Exam *exam = &session->exams[grade->count];
        status_line_show("Grading %zu of %zu: %s, %s", session->done + 1, session->marking->count,
                         grade->name, exam->test->name);
        if (start_attempt(marker, exam))
            return;
    }
    finish_program(marker);
}

// One that cannot start, or hangs at its first move, is not kept waiting for in every other test.
static void on_attempt_end(void *context, const char *problem) {
    Marker *marker = context;
    const Attempt *attempt = marker->attempt;
    Grade *grade = marker->candidate.grade;
    if (problem) {
        pool_fail(marker->worker.pool, problem);
        return;
    }
    ARRAY_PUSH(grade->tests, grade->count) = attempt->result;
    if (attempt->result.status == TEST_FAILED && attempt->faulted && !marker->has_own_file &&
        marker->candidate.observed.moves == 0 &&
        (attempt->fault.severity != FAULT_GAME || attempt->fault.reason == REASON_TIME))
        marker->usual_failure = attempt->result.message;
    attempt_free(marker->attempt);
    marker->attempt = NULL;
    take_next_test(marker);
}

// A student of a class repeats a case on their own copy: the file, or a folder of several.
static const char *command_for(const Marking *marking, const Player *player, Grade *grade) {
    const char *file = marking->is_class ? program_chosen_file(player) : NULL;
    if (!file)
        return marking->command;
    const char *name = test_file_is_chosen(marking->rubric) ? "." : path_name(file);
    bool looks_like_flag = *name == '-' || strchr(name, '=');
    return grade_text(grade, "%s %s%s", marking->command, looks_like_flag ? "./" : "",
                      repeat_quote(name, &grade->texts));
}

static bool start_program(void *worker) {
    Marker *marker = worker;
    Session *session = marker->worker.context;
    const Marking *marking = session->marking;
    while (session->next < marking->count && session->grades[session->next].count > 0)
        session->next++;
    if (session->next == marking->count)
        return false;
    const Player *player = &marking->players[session->next];
    Grade *grade = &session->grades[session->next++];
    *grade = (Grade){player->name, player->student};
    marker->candidate = (Candidate){player, command_for(marking, player, grade), grade};
    marker->usual_failure = NULL;
    take_next_test(marker);
    return true;
}

static void clear_marker(void *worker) {
    Marker *marker = worker;
    attempt_free(marker->attempt);
    observed_free(&marker->candidate.observed);
}

static bool mark_the_rest(Session *session, Error *error) {
    if (!prepare_exams(session, error))
        return false;
    build_programs(session);
    Pool pool;
    pool_init(&pool, &(PoolSetup){(size_t)session->marking->concurrency, sizeof(Marker), session,
                                  start_program, .clear = clear_marker});
    bool ok = await(pool_run(&pool), error);
    pool_free(&pool);
    return ok;
}

bool marking_run(const Marking *marking, Grade *grades, Error *error) {
    Session session = {marking, grades};
    for (size_t i = 0; i < marking->count; i++)
        session.done +=
            journal_find(marking->journal, key_of(marking, &marking->players[i]), &grades[i]);
    if (session.done > 0)
        fprintf(stderr, "%zu of %zu are in %s already.\n", session.done, marking->count,
                marking->journal->path);
    bool ok = session.done == marking->count || mark_the_rest(&session, error);
    status_line_erase();
    for (size_t i = 0; i < session.exam_count; i++)
        exam_free(&session.exams[i]);
    free(session.exams);
    return ok;
}
