// `plywood study GAME`: the experiments that the games' studies are made of.
#pragma once

#include "adapters/commands/study/report.h"
#include "adapters/core/arena/roster.h"
#include "adapters/core/arena/schedule/openings.h"
#include "adapters/core/cli/commands.h"
#include "adapters/core/cli/flags.h"
#include "adapters/core/sim/oracle.h"
#include "adapters/core/sim/run.h"

enum { MOST_ENTRANTS = 8, MOST_IN_LINEUP = 32 };

// The limit of a step, in a study with no depth to search to.
enum { PLANNING_MS = 10000 };

typedef struct Study Study;

// What a game's file gives. The numbers are defaults, and one that is 0 has no flag.
typedef struct {
    const char *game, *title, *summary;
    int depth;   // of the searches in matches
    int deepest; // in the table of cost by depth
    int rounds, positions, opening_plies;
    bool reads_board;
    const char *rule; // optional: a switch that the course's game has on, unless the user says not
    bool (*prepare)(Study *study, Error *error); // optional: before anything is started or written
    bool (*run)(Study *study, Error *error);
} StudyPlan;

struct Study {
    const StudyPlan *plan;
    CommandLine line;
    Roster entrants;                     // the user's own engines, which join every table
    Error depth_warnings[MOST_ENTRANTS]; // for each that ignores the depth; else ""
    Pairs rules;
    const char *board_file, *board; // the second is a fen
    double scale;
    int64_t depth, deepest, rounds, positions, seed, concurrency;

    Report report;
    const char *engine; // the command of our own
    Referee *referee;
    Openings *openings;       // opened on first use
    Engine *solver;           // of one-player problems
    Words agents, heuristics; // those that our engine offers
    bool has_move_overhead;
    Player *built; // owns what the lineups show of our own engine
    size_t built_count;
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

// lineup.c: players to measure. These are views, whose limits may be changed freely.
typedef struct {
    Player at[MOST_IN_LINEUP];
    size_t count;
} Lineup;

// An agent of our engine. Without `agent`, the name is the agent. `option` is NAME=VALUE, or NULL.
typedef struct {
    const char *name, *agent, *option;
} BuiltIn;

#define BUILT_INS(...) ((const BuiltIn[]){__VA_ARGS__, {0}})

// They search to the study's depth. One that the engine lacks is left out. All but the first of
// these functions add the user's entrants.
Lineup lineup_without_entrants(Study *study, const BuiltIn *agents);
Lineup lineup_of(Study *study, const BuiltIn *agents);
Lineup lineup_of_heuristics(Study *study); // alpha-beta with each

// One agent at the study's depth, as a fixed opponent.
Lineup lineup_of_opponent(Study *study, const char *agent);

// Whether it can be asked for a depth, and keeps to it: a Kalah skeleton's ai.py is told only a
// time.
bool takes_depth(const Player *player);

// The players that take a depth. The section says who is left out.
Lineup lineup_by_depth(const Lineup *lineup, Section *section);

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
