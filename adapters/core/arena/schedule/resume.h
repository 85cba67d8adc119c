// Goes on with a tournament from its records: after an interruption, with more rounds, or with late
// and corrected entries.
#pragma once

#include "adapters/core/arena/tournament.h"
#include "adapters/core/records/record_list.h"
#include "adapters/core/records/record_reader.h"

// Fails, naming the setting, unless the game was played as the tournament would play it. The
// players are not looked at. A record without settings is judged by its game, rules and start
// position.
bool resume_check(const Tournament *tournament, const Record *record, Error *error);

// For each record that record_file_open finds: checks it, and keeps it if its game is finished.
bool resume_keep(const Tournament *tournament, RecordList *old, const Record *record, Error *error);

// Fails, naming a setting that differs between a record's object and the present ones.
bool settings_match(json_t *recorded, const Pairs *now, Error *error);

// Call it when the entrants are known and tried. The tournament takes the id of the old records, so
// the list must outlive it, and will play only the games that are due. Prints what has changed, and
// gives `count` each old game that still counts. Fails if they were played with other settings.
bool resume_tournament(Tournament *tournament, const RecordList *old, OnRecord count, void *context,
                       Error *error);
