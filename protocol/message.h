// The messages that both ends share, parsed and formatted with no I/O of their own.
#pragma once

#include <stdio.h>

#include "protocol/base/words.h"

enum { LINE_LIMIT = 1 << 20, NO_LIMIT = -1 };

typedef enum { DIALECT_UGI, DIALECT_UCI } Dialect;
extern const char *const DIALECT_NAMES[2];

typedef enum { RESULT_P1_WIN, RESULT_P2_WIN, RESULT_DRAW, RESULT_NONE } Result;
extern const char *const RESULT_NAMES[4];

// Sides are 0 for p1 and 1 for p2.
static inline Result win_for(int side) {
    return side ? RESULT_P2_WIN : RESULT_P1_WIN;
}

// A `go` command. Times are in milliseconds, and an absent number is NO_LIMIT.
typedef struct {
    int64_t depth, nodes, movetime, time[2], increment[2], movestogo, mate, perft;
    bool infinite, ponder, solve;
    bool has_target; // `go solve` need only show whether the margin is at least `target`
    int64_t target;
    Words searchmoves;
} Limits;

Limits limits_none(void);

// An unknown word is added to `skipped`, which the caller must clear; with NULL it is an error.
bool limits_parse(Words words, Limits *limits, Words *skipped, Error *error);

// The limit on depth in plies, which a search for a `mate` in so many moves also sets.
int64_t limits_depth(const Limits *limits);

void limits_write(FILE *out, const Limits *limits, Dialect dialect);

typedef enum { SCORE_ABSENT, SCORE_CP, SCORE_MATE } ScoreKind;
typedef enum { SCORE_AS_IS, SCORE_AT_LEAST, SCORE_AT_MOST } ScoreBound;

// An `info` line. A mate counts plies here, whatever the dialect.
typedef struct {
    int64_t depth, seldepth, multipv, score, nodes, time, hashfull;
    ScoreKind score_kind;
    Words pv;
    ScoreBound bound;
} Info;

Info info_none(void);
void info_write(FILE *out, const Info *info, Dialect dialect);

// Overwrites the fields that the words after `info` give, and skips what it does not know.
void info_parse(Words words, Dialect dialect, Info *info);
