// An exam is a test of the rubric made ready for a game. Every program sits the same one.
#pragma once

#include "adapters/commands/grade/cases/prover.h"
#include "adapters/commands/grade/rubric.h"

// What all the exams of a run share.
typedef struct {
    const char *game;
    const char *referee; // its command
    Pairs rules;
    int64_t seed;
    int64_t only_case; // from 1; or 0 for all
} ExamSetup;

typedef struct {
    const ExamSetup *setup;
    const RubricTest *test;
    const GradeHooks *hooks;
    Pairs rules;
    bool is_solo;

    // These two have a loop of their own, so that a callback of the main one may await them.
    Referee *referee;
    Engine *engine;
    struct event_base *base;
    Pairs engine_options;

    // What its kind prepares.
    Prover prover;
    Cases cases;
    Player opponent;
} Exam;

// The exam must stay where it is. Call exam_free whatever the outcome.
bool exam_init(Exam *exam, const ExamSetup *setup, const RubricTest *test, Error *error);
void exam_free(Exam *exam);

// Fails if the one case that was asked for is not among so many.
bool exam_check_case(const Exam *exam, size_t count, Error *error);

// Draws a position, and says whose move it is.
void exam_draw(const Exam *exam, FILE *out, const char *fen);
