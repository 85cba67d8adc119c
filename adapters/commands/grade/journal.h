// The grades so far, a line of JSON each, so that a class which is stopped goes on where it was.
#pragma once

#include <stdio.h>

#include "adapters/commands/grade/grade.h"

// Start from {0}, which keeps nothing.
typedef struct {
    char *path;
    FILE *file;
    json_t *earlier; // by key
} Journal;

// Opens or creates the journal in a folder, and locks it.
bool journal_open(Journal *journal, const char *folder, Error *error);
void journal_close(Journal *journal);

// A key is a hash of all that a grade depends on.
bool journal_find(const Journal *journal, uint64_t key, Grade *grade);
bool journal_add(Journal *journal, uint64_t key, const Grade *grade, Error *error);
