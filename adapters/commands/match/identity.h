// The hashes by which a record file is known to belong to a match. They are the same on any
// machine.
#pragma once

#include "adapters/commands/match/settings.h"
#include "adapters/core/arena/tournament.h"
#include "adapters/core/records/record_list.h"

typedef struct {
    char id[17];    // of everything that decides the games, and of nothing about this run
    char setup[17]; // the same, but for the players and the number of rounds
} MatchIdentity;

MatchIdentity match_identify(const MatchSettings *settings, const Openings *openings);

// Sets the entrant's `settings` and `content`.
void entrant_identify(Entrant *entrant, bool is_submission);

// The first release recorded neither a game's round nor its setup. This adds the rounds, if those
// records are of this match as it is, or as it was before more rounds and late entries. It
// may restore that release's default limit to the players.
bool match_recognise_old_records(MatchSettings *settings, const Openings *openings,
                                 RecordList *records, Error *error);
