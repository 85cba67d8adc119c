// Marks programs by a rubric, several at once.
#pragma once

#include "adapters/commands/grade/exam.h"
#include "adapters/commands/grade/journal.h"

typedef struct {
    ExamSetup setup;
    const Rubric *rubric;
    const char *only_test; // a name; or NULL for all
    const Player *players;
    size_t count;
    bool is_class;
    const char *command; // that repeats the run; for a class, it lacks the program
    int64_t concurrency;
    Journal *journal;
    uint64_t settings_hash;
} Marking;

// Fills in a grade for each player. Fails only if the run cannot go on, never for a program's
// fault.
bool marking_run(const Marking *marking, Grade *grades, Error *error);
