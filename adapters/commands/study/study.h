// `plywood study GAME`: the experiments that the games' studies are made of.
#pragma once

#include "adapters/commands/study/lineup.h"
#include "adapters/core/arena/schedule/openings.h"
#include "adapters/core/cli/commands.h"
#include "adapters/core/sim/run.h"

struct Study {
    StudySettings settings;
    Catalogue catalogue;
    Report report;
    const char *engine; // the command of our own
    Referee *referee;
    Engine *solver;                      // of one-player problems
    Openings *openings;                  // opened on first use
    const char *board;                   // a fen, for the plan's own use
    Error depth_warnings[MOST_ENTRANTS]; // for each entrant that ignores the depth; else ""
};

// Runs the subcommand, and returns its exit status.
int study_main(const StudyPlan *plan, Words arguments);

// STUDY(PLAN, game, help) makes the plan a subcommand.
#define STUDY(plan, game, help)                                                                    \
    static int study_##plan(Words arguments) {                                                     \
        return study_main(&(plan), arguments);                                                     \
    }                                                                                              \
    SUBCOMMAND(study_##plan, "study", game, "", help)

// Changes a rule for the experiments that follow.
void study_set_rule(Study *study, const char *name, const char *value);

// The same random openings for every experiment. NULL on an error.
Openings *study_openings(const Study *study, Error *error);

// Sets the referee to an opening.
bool study_go_to(Study *study, int64_t index, Error *error);

// depth_check.c: an entrant that ignores the depth gets a warning, and is asked for none.
void study_check_depths(Study *study);

// costs.c: time and nodes by depth, and of the players that take none. A NULL title is the usual
// one.
bool study_costs(Study *study, const Lineup *players, const char *title, Error *error);

// The experiments that take a section add to it, write it out and free it.

// matches.c: a sweep repeats a match at each of a list of depths, or of times a move, ended by 0.
typedef struct {
    bool by_time;
    int values[10];
} Sweep;

bool study_round_robin(Study *study, Section *section, const Lineup *players, Error *error);
bool study_gauntlet(Study *study, Section *section, const Lineup *players, const Lineup *opponents,
                    Error *error);
bool study_sweep(Study *study, Section *section, const Lineup *players, const Lineup *opponents,
                 Sweep sweep, Error *error);
bool study_heuristics(Study *study, const Lineup *players, Error *error);
bool study_depths(Study *study, const char *agent, const Lineup *opponents, int64_t deepest,
                  Error *error);

// examples.c: the moves chosen in a few positions, and why.
bool study_examples(Study *study, const Lineup *players, Error *error);

// routes.c: one player on a one-player problem, where a failure is a warning in the section; and
// every player on every problem.
Walk study_walk(Study *study, Section *section, Seat *seat, const char *fen);
bool study_routes(Study *study, Section *section, const Lineup *players, Words fens,
                  const Measure *measure, Error *error);

// general.c: cost and strength by depth, the heuristics, and examples.
extern const char GENERAL_SUMMARY[];
bool study_general(Study *study, Error *error);

// explain.c: why an engine scores a move as it does.
typedef struct {
    char move[64];
    Info info; // its score; the line is below
    char line[200], terms[400];
} Explanation;

// Searches each legal move of the referee's position alone. Returns them, best first, for the
// caller to free; there are none if the player is no UGI engine that obeys `searchmoves`.
Explanation *explain_moves(Study *study, const Player *player, size_t *count);
