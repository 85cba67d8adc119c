// A submission type is what a course has students hand in: how to tell, build and start it.
#pragma once

#include "protocol/base/pairs.h"
#include "protocol/base/words.h"

typedef struct Program Program;

// How well a file fits as a submission's program. Higher is better, and a submission type may go on
// above FITS. FITS_IF_ALONE counts only if no other file fits at all.
enum { DOES_NOT_FIT, FITS_IF_ALONE, FITS };

typedef struct SubmissionType {
    const char *what;              // completes "there is no ... in the submission"
    const char *const *extensions; // of its files; NULL ends the list
    int (*fit)(const char *path);

    // Adds the words that start `program->submission`, after any interpreter that the user named.
    bool (*command)(Program *program, Error *error);
    // Whether `cmd=` must name a submission. If not, it may also be any command.
    bool needs_file;
    // Whether its programs can be executables, which may then turn out to be UGI engines.
    bool takes_executables;

    int64_t movetime, clock; // the course's limit in ms, for a player that is given none; or 0
    const char *rules; // optional: NAME=VALUE words that `check` takes, where the user gives none
    const char *packages; // optional: the Debian packages that it needs, besides Python
} SubmissionType;

// The fault of a client that turns out to be an engine.
#define SPEAKS_UGI "is a UGI engine: give it proto=ugi"

// An executable engine.
extern const SubmissionType EXECUTABLE_SUBMISSION;
