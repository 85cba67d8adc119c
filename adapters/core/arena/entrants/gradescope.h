// Gradescope's export names each folder for a submission's number, and its students in one file.
#pragma once

#include "adapters/core/arena/entrants/lms.h"

#define GRADESCOPE_METADATA "submission_metadata.yml"

// If the download's `names` have that file, fills in `parsed` for those that it describes. A group
// gets its members' names with " & " between them, and their ids with commas.
bool gradescope_name_students(const char *folder, Words names, LmsName *parsed, Words *texts);
