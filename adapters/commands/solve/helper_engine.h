// The helper engine is the game's own. It lists moves, and estimates values by short searches. It
// is not the solver's process, since those searches would overwrite its transposition table.
#pragma once

#include "adapters/commands/solve/folder.h"
#include "adapters/core/analysis/settings.h"
#include "adapters/core/game/engine.h"

typedef struct {
    Engine *engine;
    double end_at; // of the run; after that, a search is waited for no longer than a query

    // These last until it next follows moves.
    Words texts; // its answers and positions
    Branches branches;
    size_t estimated;   // how many of them have been looked at
    bool is_estimating; // it is searching the last of those
    double cpu_ms;      // its CPU time before it followed them
} HelperEngine;

// It must be closed whatever the outcome.
bool helper_open(HelperEngine *helper, const EngineSettings *settings, double end_at, Error *error);
void helper_close(HelperEngine *helper);

// The problem that the settings and the text of --position, which may be NULL, describe.
bool helper_read_problem(HelperEngine *helper, const EngineSettings *settings, const char *text,
                         ProofProblem *problem, Error *error);

// Whether the position keeps its moves, since its value depends on how it was reached.
bool has_history(const char *position);

// The answer to `query WHAT` in a position; or NULL.
const char *helper_query(HelperEngine *helper, const char *position, const char *what,
                         Error *error);

// Sets `branches`, without their scores: for one move or, with NULL, for every legal move.
bool helper_follow(HelperEngine *helper, const char *position, const char *move, Error *error);

// Starts the short search for the next branch's score, once the last has succeeded. Returns NULL if
// none is left.
Future *helper_estimate_next(HelperEngine *helper, const Proof *proof, const Limits *limits);

// Splits the node into those branches.
bool helper_save_split(const HelperEngine *helper, Folder *folder, const ProofNode *node,
                       Error *error);

// Searches a position. A one-player problem has no score.
Future *helper_search(HelperEngine *helper, const char *position, const Limits *limits);
