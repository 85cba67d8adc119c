// The players of an experiment: agents of our own engine, and the user's entrants.
#pragma once

#include "adapters/commands/study/report.h"
#include "adapters/commands/study/settings.h"

enum { MOST_IN_LINEUP = 32 };

// What our engine offers.
typedef struct {
    const StudySettings *settings;
    Words agents, heuristics;
    bool has_move_overhead;
    Player *built; // owns what the lineups show of them
    size_t built_count;
} Catalogue;

bool catalogue_open(Catalogue *catalogue, const StudySettings *settings, const char *command,
                    Error *error);
void catalogue_free(Catalogue *catalogue);

// The players are views, whose limits may be changed freely.
typedef struct {
    Player at[MOST_IN_LINEUP];
    size_t count;
} Lineup;

// An agent of our engine. Without `agent`, the name is the agent. `option` is NAME=VALUE, or NULL.
typedef struct {
    const char *name, *agent, *option;
} BuiltIn;

#define BUILT_INS(...) ((const BuiltIn[]){__VA_ARGS__, {0}})

// They search to the study's depth. One that the engine lacks is left out. In all but the first
// of these functions the user's entrants, if any, come first, and only one agent of ours stays.
Lineup lineup_without_entrants(Catalogue *catalogue, const BuiltIn *agents);
Lineup lineup_of(Catalogue *catalogue, const BuiltIn *agents);
Lineup lineup_of_heuristics(Catalogue *catalogue); // alpha-beta with each

// One agent at the study's depth, as a fixed opponent.
Lineup lineup_of_opponent(Catalogue *catalogue, const char *agent);

// Whether it can be asked for a depth, and keeps to it: a Kalah skeleton's ai.py is told only a
// time.
bool takes_depth(const Player *player);

// The players that take a depth. The section says who is left out.
Lineup lineup_by_depth(const Lineup *lineup, Section *section);
