// A subject is a position or a game to analyse. It has a finding for each position to search: one
// for a position; for a game, one before each move and one at the end.
#pragma once

#include "adapters/core/game/referee.h"
#include "adapters/core/records/record.h"

typedef struct {
    // From the referee. A finished game is not searched.
    char *fen;
    size_t ply; // how many of the subject's moves lead here
    int side;
    Result result;
    Words legal;

    // From the engine, for the side to move.
    char *move;   // NULL if there is none
    char *solved; // the verdict, or NULL
    Info *lines;  // the best first, each with its own copy of its moves
    size_t line_count;
    int64_t nodes; // or NO_LIMIT
} Finding;

// Start from {0}.
typedef struct {
    char *place; // "file:line"
    char *start; // a fen
    Words moves;
    Finding *findings;
    size_t count;
    Error problem; // why a search failed, or ""

    Words best;     // for a position: the moves that count as correct, if it names any
    json_t *record; // for a game; NULL for a position
    Words sides;    // for a game: what the two are called
    double scale;   // the score, in cp, at which the odds of winning are 10 to 1
} Subject;

// Adds a finding for the position that the referee has reached.
void subject_add_position(Subject *subject, const Situation *situation);
void subject_free(Subject *subject);

// Puts a line at its rank, in place of any earlier line with the same first move. At most `most`
// lines are kept.
void finding_add_line(Finding *finding, const Info *line, size_t most);
void finding_forget_lines(Finding *finding);

// The legal moves that no line starts with. It reorders `legal`, and points into it.
Words finding_other_moves(Finding *finding);

// The best line; or one with no score and no moves.
Info finding_best_line(const Finding *finding);
