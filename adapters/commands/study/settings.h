// What a study is asked to do: its game's plan, and the user's flags.
#pragma once

#include "adapters/core/arena/roster.h"
#include "adapters/core/cli/flags.h"

enum { MOST_ENTRANTS = 8 };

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

typedef struct {
    const StudyPlan *plan;
    CommandLine line;
    Roster entrants; // the user's own engines, which join every table
    Pairs rules;
    const char *folder, *board_file;
    bool overwrite;
    double scale;
    int64_t depth, deepest, rounds, positions, seed, concurrency;
} StudySettings;

// Call study_settings_free whatever the outcome.
bool study_settings_read(StudySettings *settings, const StudyPlan *plan, Words arguments,
                         Error *error);
void study_settings_free(StudySettings *settings);
