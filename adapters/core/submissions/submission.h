// A student's file, folder or archive, and the program in it.
#pragma once

#include "adapters/core/io/files/unpack.h"
#include "adapters/core/submissions/submission_type.h"

enum { DEFAULT_SUBMISSION_MB = 256 };

typedef struct {
    const char *folder, *file; // absolute
    bool is_copy;              // so we may write there
    const char *build;         // once it has been built: the folder with the result
    const char *main_class;    // of a Java program
    uint64_t settings;         // a hash of the files that its submission type last wrote for it
    Error failure;             // why it cannot be built, or ""
    Words texts;
} Submission;

// The file that fits best and is nearest the top, for the caller to free; or NULL.
char *submission_find(const char *folder, const SubmissionType *type, Error *error);

// Unpacks the archives in a private copy, and those in them, until a program turns up.
bool submission_unpack(Unpacking *unpacking, const char *folder, const SubmissionType *type,
                       Error *error);

// Opens it once, and keeps it for the rest of the run. NULL on an error.
Submission *submission_open(const char *path, const SubmissionType *type, bool is_copy,
                            Error *error);

// For a submission type's `fit`. The pattern is an extended regular expression.
bool file_has_line(const char *path, const char *pattern);
bool is_executable(const char *path); // by its first bytes, since a zip may lose the permission
