// A marking scheme: the [test NAME] sections of an INI file.
#pragma once

#include "adapters/commands/grade/grade.h"
#include "config/config.h"
#include "protocol/base/pairs.h"

// A number that is not given is 0, and each kind has its own default.
typedef struct {
    const char *name, *origin;
    int kind; // a TestKind
    double points;
    const char *about; // what a person should look at
    Words files;       // words in the name of the file that takes this test
    Pairs rules;
    int64_t movetime; // what the program is told, in place of the course's limit
    int64_t games, plies, depth, positions;
    const char *opponent;
    double score;
    Pairs given; // its keys
} RubricTest;

// Start from {0}.
typedef struct {
    RubricTest *tests;
    size_t count;
    Words texts;
} Rubric;

// Takes the entries of [test NAME], and ignores other sections.
bool rubric_entry(Rubric *rubric, const ConfigEntry *entry, Error *error);

// Fails if a test lacks a key that its kind needs, or has one that it does not use.
bool rubric_check(const Rubric *rubric, Error *error);

void rubric_free(Rubric *rubric);
