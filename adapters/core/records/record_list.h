// Many records in memory, without their moves: enough for standings.
#pragma once

#include "adapters/core/io/keymap.h"
#include "adapters/core/records/record.h"

// When a player is corrected it plays its games again, under a higher revision. Its earlier games
// stay in the file, and no longer count. `latest` starts from {0}.

// Notes the record's revisions. Returns true if that replaces games which were noted before.
bool revisions_note(KeyMap *latest, const Record *record);
bool revisions_replace(const KeyMap *latest, const Record *record);

// Start from {0}.
typedef struct {
    Record *at; // each with a NULL `json`
    size_t count;
    KeyMap revisions;
    Words texts;      // one copy of each string, found through `text_numbers`
    json_t *settings; // an array; likewise, through `settings_numbers`
    KeyMap text_numbers, settings_numbers, identities;
} RecordList;

// Returns false, and adds nothing, for a copy of a record that is there already.
bool record_list_add(RecordList *list, const Record *record);

// A student is known by id. This gives each one name in all the records: its latest, followed by
// the id if another student has that name too.
void record_list_name_students(RecordList *list);

void record_list_free(RecordList *list);
