// An analyst is an engine process that searches one position at a time, outside any game. It runs
// on the main loop, and passes on every `info` line.
#pragma once

#include "adapters/core/game/engine.h"

// What the pointers lead to must last as long as the analysis.
typedef struct {
    const char *command;
    const Pairs *options;
    WhichOptions which;
    int64_t lines; // for MultiPV, as far as the engine goes; 0 leaves it alone
    const char *fen;
    Words moves;
    Limits limits;
    double deadline_ms; // for each search; the first includes the start of the process

    void *context;
    void (*on_info)(void *context, const Info *info);
    // Called once for each search, with either the engine's move and report, or a problem.
    void (*on_end)(void *context, const char *move, const SearchReport *report,
                   const char *problem);

    // Optional, in place of `command`. Its options and `init` lines are sent after `options`.
    const Player *player;
} AnalysisRequest;

typedef struct Analyst Analyst;

// Returns NULL if the engine cannot be started.
Analyst *analyst_start(const AnalysisRequest *request, Error *error);

// After a search has ended, starts another in a new game, so that it owes nothing to the last.
// Returns false if the engine has had a problem, and must be replaced.
bool analyst_search_again(Analyst *analyst, const char *fen, Words moves, const Limits *limits);

// Asks for the end now.
void analyst_interrupt(Analyst *analyst);

// Safe inside its callbacks, and none comes afterwards.
void analyst_free(Analyst *analyst);
