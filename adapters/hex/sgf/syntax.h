// The syntax of SGF, version FF[4]: a file is a list of game trees, which are read a line at a
// time. Where a node has IP, the main line is the way to it: what follows is exploration.
#pragma once

#include <stdio.h>

#include "protocol/base/base.h"

// A property with several values becomes one of these for each.
typedef struct {
    char name[8];
    char *value; // in UTF-8, on one line
    int line;
    long node;  // the same for the properties of one node
    long depth; // how many branches hold it
} SgfProperty;

typedef struct {
    SgfProperty *at;
    size_t count;
    bool has_foreign_text; // some is not in the charset that the game declares
} SgfMainLine;

typedef struct {
    const char *at;
    int line;
    bool is_utf8;     // all the text is, so an editor or a browser has made any CA out of date
    char charset[32]; // otherwise the CA of the game being read, or ""
    bool escapes;     // the game being read does, as all but Little Golem's do
} SgfCursor;

SgfCursor sgf_cursor(const char *text, int first_line);

// Skips to the next game. Returns false if there is none.
bool sgf_find_game(SgfCursor *cursor);

// A failure sets `*line_at_fault`, and skips what is left of the game. Call sgf_main_line_free
// whatever the outcome.
bool sgf_read_main_line(SgfCursor *cursor, SgfMainLine *line, int *line_at_fault, Error *error);
void sgf_main_line_free(SgfMainLine *line);

// Calls back with the way to each leaf of a game that sgf_read_main_line has read from this cursor.
typedef void (*OnSgfLeaf)(void *context, const SgfMainLine *line);
void sgf_read_leaves(SgfCursor cursor, OnSgfLeaf on_leaf, void *context);

// The first value of that name, or "".
const char *sgf_value(const SgfMainLine *line, const char *name);

// The value may have several lines.
void sgf_write_property(FILE *out, const char *name, const char *value);
