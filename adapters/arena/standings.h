// Who has scored what against whom.
#pragma once

#include "adapters/arena/stats.h"
#include "adapters/io/keymap.h"
#include "adapters/records/record.h"

enum { MOST_PLAYERS = 1000 };

typedef struct {
    int64_t losses, draws, wins;
    int64_t pairs[5];             // pairs of games on one opening, by half points scored
    int64_t faults[REASON_COUNT]; // the losses, by reason
} Tally;

// Start from {0}.
typedef struct {
    Words names;
    Tally **against; // against[a][b] is a's tally in its games with b
    int64_t games;
    Ranking ranking;
    KeyMap unpaired;
} Standings;

// Returns the player's number, adding the name if it is new; or -1 if there are too many.
int standings_enter(Standings *standings, const char *name);
// An unfinished game counts for nothing.
bool standings_add(Standings *standings, const Record *record, Error *error);
void standings_free(Standings *standings);

int64_t tally_games(const Tally *tally);
double tally_points(const Tally *tally);
int64_t tally_forfeits(const Tally *tally);
Sample tally_pairs(const Tally *tally);

// From pairs, whose openings cancel out, if every game has its pair; else from single games.
Estimate tally_estimate(const Tally *tally);

typedef struct {
    int player, rank; // players that nothing separates share a rank
    const char *name;
    Tally total;
    Estimate estimate; // against the field
    double merit, head_to_head;
} Row;

// One row for each player, best first. The caller frees them.
Row *standings_rows(const Standings *standings);
