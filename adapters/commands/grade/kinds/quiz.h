// Asks a program an exam's cases, the smallest first: what `search` and `optimal` share. A failure
// counts only if a new process repeats it, so what one case leaves behind never spoils another.
#pragma once

#include "adapters/commands/grade/kinds/attempt.h"

typedef enum {
    MARK_UNASKED,
    MARK_RIGHT,
    MARK_EXCUSED, // it is not right, but a correct program might do the same
    MARK_WRONG,
    MARK_FAULT,
    MARK_COUNT
} Mark;

typedef struct Quiz Quiz;

typedef struct {
    Future *(*ask)(Quiz *quiz, const Case *item);
    Mark (*mark)(Quiz *quiz, const Case *item); // after the request, which may end in a fault
    void (*pass)(Quiz *quiz);                   // concludes when nothing is wrong or a fault
    void (*explain)(Quiz *quiz);                // concludes when the last case is wrong again
} QuizMethod;

struct Quiz {
    Attempt attempt;
    const QuizMethod *method;
    Mark *marks;
    size_t index; // of the case that was asked last
    int counts[MARK_COUNT], asked;
    int faults, retries; // the first includes the excused
    size_t warm_ups;     // that are still to come
    Step on_answer;
    bool is_retrying;
    bool isolates; // each case gets a new process
};

void quiz_start(Quiz *quiz, const QuizMethod *method);
void quiz_clear(Quiz *quiz);
