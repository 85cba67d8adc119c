// The command line and INI file of `plywood match`.
#pragma once

#include "adapters/commands/match/exports.h"
#include "adapters/core/arena/roster.h"
#include "adapters/core/arena/stats/sprt.h"
#include "adapters/core/arena/tournament.h"
#include "adapters/core/cli/flags.h"
#include "adapters/core/records/record_file.h"

enum { MOST_MOVES = 100000 };

typedef struct {
    CommandLine line;
    const char *game;
    Roster roster;
    Pairs rules;
    OpeningSource openings;
    Schedule schedule;
    RecordFile out;
    bool has_sprt;
    Sprt sprt;
    int64_t concurrency, max_moves;
    int ranking;
    const char *html, *gradebook; // reports to write at the end

    // From the flags of fastchess and cutechess-cli.
    Adjudication adjudication;
    Affinity affinity;
    Exports exports;
    int64_t games, wait_ms, starttime;
    int64_t score_interval, rating_interval, autosave_interval;
    const char *variant;      // another way to name the game
    bool repeats_single_game; // `-games 1 -repeat`
    bool strict;              // a forfeit stops the match
} MatchSettings;

// The settings must stay where they are. Call match_settings_free whatever the outcome.
bool match_settings_read(MatchSettings *settings, Words arguments, Error *error);
void match_settings_free(MatchSettings *settings);

// For match_settings_read. The first calls the second, which adds the flags that are there for the
// command lines of fastchess and cutechess-cli.
bool match_read_flags(MatchSettings *settings, Words arguments, Error *error);
bool match_read_with_borrowed_flags(MatchSettings *settings, Words arguments, Error *error);

// Fills the tournament's `setup`, and each entrant's `settings` and `content`. Returns a hash of
// everything that decides the games, which is the same for each shard on any machine.
uint64_t match_describe(const MatchSettings *settings, Tournament *tournament);
