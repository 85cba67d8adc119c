// `plywood study GAME`: the experiments that the games' studies are made of.
#pragma once

#include "adapters/arena/openings.h"
#include "adapters/arena/roster.h"
#include "adapters/cli/flags.h"
#include "adapters/sim/walk.h"
#include "adapters/study/report.h"

enum { MOST_GUESTS = 8, MOST_IN_LINEUP = 32 };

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
    bool (*prepare)(Study *study, Error *error); // optional: before anything is started or written
    bool (*run)(Study *study, Error *error);
} Syllabus;

struct Study {
    const Syllabus *syllabus;
    CommandLine line;
    Roster guests; // the user's own engines, which join every table
    Pairs rules;
    const char *board_file, *board; // the second is a fen
    double scale;
    int64_t depth, deepest, rounds, positions, seed, concurrency;

    Paper paper;
    const char *engine; // the command of our own
    Referee *referee;
    Words heuristics;
    Player *built; // owns what the lineups show of our own engine
    size_t built_count;
};

// Runs the subcommand, and returns its exit status.
int study_main(const Syllabus *syllabus, Words arguments);

// Changes a rule for the experiments that follow.
void study_set_rule(Study *study, const char *name, const char *value);

// The same random openings for every experiment. NULL on an error.
Openings *study_openings(const Study *study, Error *error);

// Sets the referee to an opening.
bool study_go_to(Study *study, Openings *openings, int64_t index, Error *error);

// lineup.c: players to measure. These are views, whose limits may be changed freely.
typedef struct {
    Player at[MOST_IN_LINEUP];
    size_t count;
} Lineup;

// Adds an agent of our engine, at the study's depth. `option` is NAME=VALUE, or NULL.
Player *lineup_add(Lineup *lineup, Study *study, const char *name, const char *agent,
                   const char *option);
void lineup_add_heuristics(Lineup *lineup, Study *study); // alpha-beta with each
void lineup_add_guests(Lineup *lineup, const Study *study);

// Whether its protocol can ask for a depth: a Kalah skeleton's ai.py is told only a time.
bool takes_depth(const Player *player);

// The players that take a depth. The section says who is left out.
Lineup lineup_by_depth(const Lineup *lineup, Section *section);

// costs.c: time and nodes by depth.
bool study_costs(Study *study, const Lineup *players, const char *title, Error *error);

// The experiments that take a section add to it, write it out and free it.

// matches.c: a ladder is a row of depths, or of times a move, that ends with 0.
typedef struct {
    bool by_time;
    int rungs[10];
} Ladder;

bool study_round_robin(Study *study, Section *section, const Lineup *players, Error *error);
bool study_gauntlet(Study *study, Section *section, const Lineup *players, const Lineup *opponents,
                    Error *error);
bool study_ladder(Study *study, Section *section, const Lineup *players, const Lineup *opponents,
                  Ladder ladder, Error *error);
Ladder ladder_of_depths(int64_t deepest);

// examples.c: the moves chosen in a few positions, and why.
bool study_examples(Study *study, const Lineup *players, Error *error);

// routes.c: every player on every one-player problem.
bool study_routes(Study *study, Section *section, const Lineup *players, Words fens,
                  const Measure *measure, Error *error);
