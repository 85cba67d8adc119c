// Marks and feedback as plain text.
#pragma once

#include <stdio.h>

#include "adapters/commands/grade/grade.h"

// A line for each test, and then the feedback on each that failed.
void grade_write_text(FILE *out, const Grade *grade);

// The counterexample of one test, if it has any.
void test_write_feedback(FILE *out, const TestResult *test);

// A line for each program of a class.
void grades_write_summary(FILE *out, const Grade *grades, size_t count);
