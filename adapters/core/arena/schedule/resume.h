// Goes on with a tournament from its records: after an interruption, with more rounds, or with late
// and corrected entries.
#pragma once

#include "adapters/core/arena/tournament.h"
#include "adapters/core/records/record_list.h"
#include "adapters/core/records/record_reader.h"

// For record_file_open: keeps each finished game in a RecordList.
bool resume_keep(void *list, const Record *record, Error *error);

// Call it when the entrants are known and tried. The tournament takes the id of the old records, so
// the list must outlive it, and will play only the games that are due. Prints what has changed, and
// gives `count` each old game that still counts. Fails if they were played with other settings.
bool resume_tournament(Tournament *tournament, const RecordList *old, OnRecord count, void *context,
                       Error *error);
