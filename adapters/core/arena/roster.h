// Gathers the players from `-engine`, `-each` and their INI sections. From weakest to strongest:
// [each], [engine NAME], -each, -engine. Any -engine replaces the file's list, but inherits from
// the section with its name.
#pragma once

#include "adapters/core/game/seats/player.h"
#include "config/config.h"

// One `-engine` flag or [engine] section.
typedef struct {
    Pairs keys;
    bool from_file;
} EngineEntry;

// Start from {0}.
typedef struct {
    Pairs each_in_file, each;
    EngineEntry *engines;
    size_t engine_count;
    const char *entrants;     // optional: a folder or an archive of submissions
    const char *submission;   // optional, in place of that: a single one
    const char *classpath;    // optional: for every player that names none
    int64_t most_mb;          // optional: the size of a submission
    int64_t default_movetime; // optional: for a player that is given no limit
    Player *players;
    int count;
    int submitted; // how many came from `entrants`; they are the last
} Roster;

// For GROUP_FLAG.
bool roster_engine_flag(void *roster, const char *word, const char *origin, Error *error);
bool roster_each_flag(void *roster, const char *word, const char *origin, Error *error);

// For a CommandLine's `other_entry`: takes [each] and [engine NAME], and ignores other sections.
bool roster_entry(void *roster, const ConfigEntry *entry, Error *error);

// A student tries a program of their own, so a single submission runs even where there is no
// sandbox, with a warning.
void roster_excuse_missing_sandbox(Roster *roster);

// Makes the players, adding the game's own engine until there are `fewest`. All get `options`.
bool roster_build(Roster *roster, const char *game, const Pairs *options, int fewest, Error *error);

// Adds to `rules` each rule that every player has as an option with the same value. Fails on any
// other, since its players would not be playing the same game. Starts the referee, to ask which
// options are rules.
bool roster_share_rules(const Roster *roster, const char *referee, Pairs *rules, Error *error);

void roster_free(Roster *roster);
