// The helper engine is the game's own. It lists moves, and estimates values by short searches. It
// is not the solver's process, since those searches would overwrite its transposition table.
#pragma once

#include "adapters/commands/solve/folder.h"
#include "adapters/core/analysis/settings.h"
#include "adapters/core/game/engine.h"

typedef struct {
    Engine *engine;
    Error refusal; // the first since the last query began, or ""
} HelperEngine;

// It must stay where it is, and be closed whatever the outcome.
bool helper_open(HelperEngine *helper, const EngineSettings *settings, Error *error);
void helper_close(HelperEngine *helper);

// The problem that the settings and the text of --position, which may be NULL, describe.
bool helper_read_problem(HelperEngine *helper, const EngineSettings *settings, const char *text,
                         ProofProblem *problem, Error *error);

// Whether the position keeps its moves, since its value depends on how it was reached.
bool has_history(const char *position);

// The answer to `query WHAT` in a position, for the caller to free; or NULL.
char *helper_query(HelperEngine *helper, const char *position, const char *what, Error *error);

// Each adds branches, without their scores: for one move, or for every legal move.
bool helper_follow(HelperEngine *helper, const char *position, const char *move, Branches *branches,
                   Error *error);
bool helper_follow_all(HelperEngine *helper, const char *position, Branches *branches,
                       Error *error);

// Searches a position. A one-player problem has no score.
Future *helper_search(HelperEngine *helper, const char *position, const Limits *limits);

static inline const SearchReport *helper_report(const HelperEngine *helper) {
    return driver_report(helper->engine->driver);
}
