// The names that a learning management system (LMS) gives to the files of a bulk download.
//
// Moodle: `Ann Lee_1234_assignsubmission_file`, as a folder or before `_` and a file's own name.
// Canvas: `leeann_1234_567890_ai.py`, which has the user's id and then the file's. `LATE_` may
// precede the user's id, and an anonymous assignment has `anon_Qx7Lp` for both name and id.
#pragma once

#include "protocol/base/words.h"

typedef struct {
    const char *student; // or a group; NULL if the name is not an LMS's, and then the rest is unset
    const char *id;      // "" for Moodle's default group, which has none
    const char *file;    // what follows; "" for a folder

    // Canvas renames a second upload of ai.py to ai-1.py.
    const char *original; // `file` without such a suffix
    int64_t upload;       // the file's id, which grows with time; or 0
    bool is_superseded;   // by a later upload of the same file
} LmsName;

// Parses the names at the top of a download, all at once, since one alone can be ambiguous. The
// caller frees the array, and `texts` keeps its strings.
LmsName *lms_parse(Words names, Words *texts);

bool is_moodle_name(const char *name);

// gradescope.c: Gradescope's export names each folder for a submission's number, and its students
// in this one file.
#define GRADESCOPE_METADATA "submission_metadata.yml"

// If the download's `names` have that file, fills in `parsed` for those that it describes. A group
// gets its members' names with " & " between them, and their ids with commas.
bool gradescope_name_students(const char *folder, Words names, LmsName *parsed, Words *texts);
