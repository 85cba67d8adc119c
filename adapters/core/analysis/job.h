// An analysis job is a position or a game to analyse. It has a result for each position to search:
// one for a position; for a game, one before each move and one at the end.
#pragma once

#include "adapters/core/game/referee.h"
#include "adapters/core/records/record.h"

typedef struct {
    // From the referee. A finished game is not searched.
    char *fen;
    size_t ply; // how many of the job's moves lead here
    int side;
    Result outcome;

    // From the engine, for the side to move.
    char *move;   // NULL if there is none
    char *solved; // the verdict, or NULL
    Info *lines;  // the best first, each with its own copy of its moves
    size_t line_count;
    int64_t nodes; // or NO_LIMIT
} AnalysisResult;

// Start from {0}.
typedef struct {
    char *place; // "file:line"
    char *start; // a fen
    Words moves;
    AnalysisResult *results;
    size_t count;
    Error problem; // why a search failed, or ""

    Words best;     // for a position: the moves that count as correct, if it names any
    json_t *record; // for a game; NULL for a position
    Words sides;    // for a game: what the two are called
    double scale;   // the score, in cp, at which the odds of winning are 10 to 1
} AnalysisJob;

// Adds a result for the position that the referee has reached.
void job_add_position(AnalysisJob *job, const Situation *situation);
void job_free(AnalysisJob *job);

// Puts a line at its rank, in place of any earlier line with the same first move. At most `most`
// lines are kept.
void result_add_line(AnalysisResult *result, const Info *line, size_t most);
void result_forget_lines(AnalysisResult *result);

// The best line; or one with no score and no moves.
Info result_best_line(const AnalysisResult *result);
