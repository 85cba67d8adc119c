// The names that a learning management system (LMS) gives to the files of a bulk download.
#pragma once

#include "protocol/base/base.h"

typedef struct {
    char student[256], id[32];
    char file[256]; // what the student called it; "" for a folder
} LmsName;

// Moodle: `Ann Lee_1234_assignsubmission_file_`, as a folder or before a file's own name.
// Canvas: `leeann_1234_567890_ai.py`, with `LATE_` after the name if it was.
bool lms_parse(const char *name, LmsName *parsed);
