// The scout is the game's own engine. It knows the rules, and guesses values by short searches. It
// is a process apart from the solver, whose transposition table those searches would spoil.
#pragma once

#include "adapters/commands/solve/folder.h"
#include "adapters/core/analysis/settings.h"
#include "adapters/core/game/blocking_client.h"

typedef struct {
    BlockingClient client;
} Scout;

// It must stay where it is, and be closed whatever the outcome.
bool scout_open(Scout *scout, const EngineSettings *settings, Error *error);
void scout_close(Scout *scout);

// The problem that the settings and the text of --position, which may be NULL, describe.
bool scout_read_problem(Scout *scout, const EngineSettings *settings, const char *text,
                        Problem *problem, Error *error);

// Whether the position keeps its moves, since its value depends on how it was reached.
bool has_history(const char *position);

// The answer to `query WHAT` in a position, for the caller to free; or NULL.
char *scout_query(Scout *scout, const char *position, const char *what, Error *error);

// Fills in all but the score. The branch must be freed whatever the outcome.
bool scout_follow(Scout *scout, const char *position, const char *move, Branch *branch,
                  Error *error);

// Searches a position. A one-player problem has no score.
bool scout_search(Scout *scout, const char *position, const Limits *limits, Info *info,
                  Error *error);
