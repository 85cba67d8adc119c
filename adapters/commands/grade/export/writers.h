// Grades in other programs' formats, and as web pages.
#pragma once

#include <stdio.h>

#include "adapters/commands/grade/grade.h"

// Gradescope's results.json.
json_t *grade_to_gradescope(const Grade *grade);

// A test suite for each grade.
void grades_write_junit(FILE *out, const Grade *grades, size_t count);

// A page for each grade. One that cannot be written is an error, after the rest are done.
bool grades_write_pages(const char *folder, const char *game, const Grade *grades, size_t count,
                        Error *error);
