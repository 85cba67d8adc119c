// Fills in one column of a copy of Canvas's gradebook, or of Moodle's grading worksheet.
#pragma once

#include "adapters/commands/grade/grade.h"

// Whether the file is one of those, has the column, and its copy may be written. In a worksheet a
// NULL column is Grade.
bool gradebook_check(const char *path, const char *column, Error *error);

// Writes the copy beside the file, and warns of each grade that it could not enter.
bool gradebook_fill(const char *path, const char *column, const Grade *grades, size_t count,
                    Error *error);
