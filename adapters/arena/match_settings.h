// The command line and INI file of `plywood match`.
#pragma once

#include "adapters/arena/openings.h"
#include "adapters/arena/roster.h"
#include "adapters/arena/schedule.h"
#include "adapters/arena/stats.h"
#include "adapters/cli/flags.h"
#include "adapters/records/record_file.h"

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
} MatchSettings;

// The settings must stay where they are. Call match_settings_free whatever the outcome.
bool match_settings_read(MatchSettings *settings, Words arguments, Error *error);
void match_settings_free(MatchSettings *settings);

// Names the match by everything that decides its games, and by nothing about this run of it.
void match_identify(const MatchSettings *settings, const Openings *openings, char id[17]);
