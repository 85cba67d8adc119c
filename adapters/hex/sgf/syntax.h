// The syntax of SGF: a file is a list of game trees, of which only the main lines are kept.
#pragma once

#include <stdio.h>

#include "protocol/base/base.h"

// A property with several values becomes one of these for each.
typedef struct {
    char name[8];
    char *value; // in UTF-8
    int line;
} SgfProperty;

typedef struct {
    SgfProperty *at;
    size_t count;
} SgfMainLine;

typedef struct {
    const char *at;
    int line;
} SgfCursor;

// Skips to the next game. Returns false if there is none.
bool sgf_find_game(SgfCursor *cursor);

// On failure the cursor is at the fault. Call sgf_main_line_free whatever the outcome.
bool sgf_read_main_line(SgfCursor *cursor, SgfMainLine *line, Error *error);
void sgf_main_line_free(SgfMainLine *line);

// The first value of that name, or "".
const char *sgf_value(const SgfMainLine *line, const char *name);

void sgf_write_property(FILE *out, const char *name, const char *value);
