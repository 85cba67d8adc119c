// A graded program: its marks and feedback, as `plywood grade` writes them in every format.
#pragma once

#include <jansson.h>

#include "protocol/base/words.h"

typedef enum {
    TEST_PLAYS,
    TEST_TIME,
    TEST_SEARCH,
    TEST_BEATS,
    TEST_OPTIMAL,
    TEST_MANUAL,
    TEST_KIND_COUNT
} TestKind;

extern const char *const TEST_KIND_NAMES[TEST_KIND_COUNT];

// An unmarked test is left for a person: it is `manual`, or its evidence allows no verdict.
typedef enum { TEST_UNMARKED, TEST_PASSED, TEST_FAILED } TestStatus;

// The smallest case that a test failed on. Any of these may be NULL.
typedef struct {
    const char *position;    // a fen
    const char *drawing;     // lines for a fixed-width font, each with its '\n'
    const char *played;      // the program's move, or its route
    const char *right;       // a right move, or a cheapest route
    const char *line;        // the moves that show why, starting with the one played
    const char *explanation; // the last three in sentences, as lines
    const char *cause;       // what all the failures have in common, in a sentence
    const char *errors;      // the last lines of the program's standard error
    const char *command;     // repeats just this case
} Counterexample;

typedef struct {
    const char *name;
    TestKind kind;
    TestStatus status;
    double points, out_of; // an unmarked test has 0 points
    const char *message;   // one line
    Counterexample example;
} TestResult;

// Start from {0}. Its texts may quote the program, so a writer must escape them.
typedef struct {
    const char *name;
    const char *id; // the student's, or NULL
    TestResult *tests;
    size_t count;
    Words texts; // owns every string above
} Grade;

typedef struct {
    double points, out_of;
    double unmarked; // the part of `out_of` that is left for a person
    bool failed;     // any test
} GradeTotal;

GradeTotal grade_total(const Grade *grade);

// Formats a text that the grade owns.
PRINTF_LIKE(2) const char *grade_text(Grade *grade, const char *format, ...);

// A line of `--format json`. Call grade_free after reading one, whatever the outcome.
json_t *grade_to_json(const Grade *grade);
bool grade_from_json(Grade *grade, const json_t *json);

void grade_free(Grade *grade);
