// `-entrants PATH`: finds each student's submission in a folder or a bulk download, and makes a
// private copy of it.
#pragma once

#include "adapters/core/submissions/submission_type.h"

typedef struct {
    const char *name, *student; // the second is the LMS's id, or NULL
    const char *lms_key;        // its id, or the name of a group without one; or NULL
    const char *path;           // where it was handed in
    Pairs files;                // the name that each of its parts has in the copy, and its path
    Pairs aliases;              // likewise, for parts that get a second name
    const char *folder;         // the copy
    uint64_t fingerprint;
    bool fits_type, is_executable; // what its program is; an executable may be both
    const char *failure;           // why it has no program, or NULL
} HandIn;

// Start from {0}.
typedef struct {
    HandIn *at;
    size_t count;
    Words texts;
} HandIns;

// Adds an entry for each, in order of file name, and warns of files that it leaves out. `type` is
// what the game's course hands in, or NULL. A submission larger than `most_mb` fails.
bool entrants_find(const char *path, const SubmissionType *type, int64_t most_mb, HandIns *found,
                   Error *error);

// For one file, folder or archive.
void entrants_add_one(const char *path, const SubmissionType *type, int64_t most_mb,
                      HandIns *found);

void hand_ins_free(HandIns *entries);
