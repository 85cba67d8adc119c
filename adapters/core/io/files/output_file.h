// Keeps a command from spoiling a file: one that is there already is written only if Plywood wrote
// it for the same purpose, and is replaced only if nobody has edited it since.
//
// Where the contents cannot show that, a stamp does: the hidden file `.NAME.plywood` beside it,
// which holds the purpose and a checksum.
#pragma once

#include <stdio.h>

#include "protocol/base/base.h"

typedef struct {
    const char *name;      // such as "a log"
    bool grows;            // it is appended to, so an edit is never lost
    const char *signature; // optional, in place of a stamp: a regular expression for its start
} Purpose;

// Fails if this command has given the file another purpose. Here and below, a NULL path, a pipe and
// a device always pass.
bool output_reserve(const char *path, const Purpose *purpose, Error *error);

// Reserves the file, and fails if writing it would spoil it. Call it before any work is done.
bool output_check(const char *path, const Purpose *purpose, Error *error);

// Checks and opens a file that grows. Without `append` the user has asked to replace it, and only
// records and proofs are refused.
FILE *output_open(const char *path, const Purpose *purpose, bool append, Error *error);

// Checks a file, and writes it whole or not at all. One that has this very text is ours.
bool output_replace(const char *path, const Purpose *purpose, const char *text, Error *error);

// For a caller that remembers a file itself, in place of a stamp. 0 if there is nothing to lose.
uint64_t output_checksum(const char *path);
