// One program's attempt at one exam. It is a chain of steps on the main loop, so that many programs
// can be graded at once: each step starts a request and names the next, or gives the verdict.
#pragma once

#include "adapters/commands/grade/exam.h"
#include "adapters/commands/grade/kinds/observed.h"
#include "adapters/core/game/game.h"

typedef struct Attempt Attempt;
typedef void (*Step)(Attempt *attempt);

// A kind of test, as it is run.
typedef struct {
    size_t size; // of its own struct, which starts with an Attempt and is otherwise zeros
    bool (*prepare)(Exam *exam, Error *error); // once, for all programs
    Step start, clear;
} Examiner;

// A program that is being graded.
typedef struct {
    const Player *player;
    const char *command; // that grades it, for a person to add `--test` to
    Grade *grade;
    Observed observed;
} Candidate;

struct Attempt {
    const Examiner *examiner;
    Exam *exam;
    Candidate *candidate;
    Player player; // shares the candidate's strings, and has this test's time control
    Seat *seat;
    Referee *referee; // for games, on the main loop
    TestResult result;

    // How the last request went for the program.
    bool faulted;
    Fault fault;

    Step next;
    Timer turn;
    Error problem;
    Future outcome; // fails only if grading cannot go on, which is never the program's doing
};

// `file` is the path of the file that takes this test, or NULL for the program's usual one.
Attempt *attempt_start(const Examiner *examiner, Exam *exam, Candidate *candidate,
                       const char *file);
void attempt_free(Attempt *attempt);

// Takes the next step when the request is settled, on a turn of the loop of its own.
void attempt_then(Attempt *attempt, Future *request, Step next);

// Ends the program's process. The next request starts a new one, and tells it its full time.
void attempt_restart(Attempt *attempt);

// These end the attempt.
PRINTF_LIKE(3) void attempt_conclude(Attempt *attempt, TestStatus status, const char *format, ...);
void attempt_abort(Attempt *attempt, const char *problem);

// Starts the counterexample: the position, if there is one, and the command that repeats the case.
void attempt_show_case(Attempt *attempt, const char *fen, size_t index);

// Adds the last of what the program wrote to its standard error.
void attempt_show_errors(Attempt *attempt, const char *errors);

// Fails the test for a fault in a case. `fen` may be NULL.
void attempt_fail_by_fault(Attempt *attempt, const Fault *fault, const char *fen, size_t index);
