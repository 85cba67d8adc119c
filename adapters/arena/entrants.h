// `-entrants DIR`: a player for each submission in a folder.
#pragma once

#include "adapters/cli/pairs.h"

// How a game's course hands in its work.
typedef struct {
    const char *proto;
    const char *const *extensions; // ends with NULL. If there is no list, any program will do.
} SubmissionForm;

// Supplied by adapters/dialects.c, since the arena knows no game.
SubmissionForm submission_form(const char *game);

// Adds a NAME=PATH pair for each, in order of name, and warns of files that it leaves out.
bool entrants_find(const char *folder, SubmissionForm form, Pairs *found, Error *error);
