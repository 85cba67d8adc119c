// What the engines' suites share. Every test starts with the default options.
#pragma once

#include <string.h>

#include "engines/core/position_stack.h"
#include "engines/core/search/search.h"
#include "protocol/server/server.h"
#include "tests/check_main.h"

extern const Service *engine_service;

// Each fails the test if the engine refuses.
void set_option(const char *name, const char *value);
void set_options(const char *assignments); // "Name=value Name=value"

// `text` is what follows `position`: "startpos|fen TEXT [moves M...]". The position lives until
// the test ends.
const Position *position_of(const char *text);

// The cause for which the text is refused; it fails the test if it is accepted.
const char *refusal_of(const char *text);

// Valid until the next call.
const char *fen_of(const Position *position);

uint64_t count_leaves(const Position *position, int depth);

// Calls `visit` for every position of some random games, the finished ones too.
void visit_random_games(int games, uint64_t seed, void (*visit)(const Position *position));

// The same, under each of the game's variants.
void visit_variants(int games, void (*visit)(const Position *position));

// Each game's test_rules.c lists options that cover its rules, on boards small enough to search.
// The list ends with NULL.
extern const char *const VARIANTS[];

typedef struct {
    Move best;
    int score; // of the last line reported
    int64_t nodes;
    char verdict[40];
} Answer;

// Searches with an empty hash table. A depth of NO_LIMIT solves.
Answer answer_of(void (*method)(Search *search), const Position *position, int64_t depth);

// `go solve` from the start, with no tables. The answer has only the move and the nodes.
Answer solve_start_within(int64_t nodes);
