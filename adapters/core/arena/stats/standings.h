// Who has scored what against whom.
#pragma once

#include "adapters/core/arena/stats/elo.h"
#include "adapters/core/io/keymap.h"
#include "adapters/core/records/record.h"

enum { MOST_PLAYERS = 1000 };

typedef struct {
    int64_t losses, draws, wins;
    int64_t pairs[5];             // pairs of games on one opening, by half points scored
    int64_t faults[REASON_COUNT]; // the losses, by reason
} Tally;

typedef struct {
    char *student, *failure; // or NULL
    bool has_played;         // some game of its own was not forfeited for a failed trial
    Tally total;
    Tally *against[MOST_PLAYERS]; // or NULL; in a Swiss tournament most pairs never meet
} Profile;

// Start from {0}.
typedef struct {
    Words names;
    Profile *profiles;
    int64_t games;
    Ranking ranking;
    KeyMap unpaired;
} Standings;

// Only games of one game, under the same rules, share standings. They have the same key, and the
// same title, which the caller frees.
uint64_t standings_key(const Record *record);
char *standings_title(const Record *record);

// Returns the player's number, adding the name if it is new; or -1 if there are too many.
int standings_enter(Standings *standings, const char *name);
// An unfinished game counts for nothing.
bool standings_add(Standings *standings, const Record *record, Error *error);
void standings_free(Standings *standings);

// standings_add does this too. Either text may be "".
void standings_describe(Standings *standings, int player, const char *student, const char *failure);

// Why the player failed its trial, or NULL. Such a player ranks last.
const char *standings_failure(const Standings *standings, int player);

// The player's tally in its games with that opponent.
const Tally *standings_against(const Standings *standings, int player, int opponent);

int64_t tally_games(const Tally *tally);
double tally_points(const Tally *tally);
int64_t tally_forfeits(const Tally *tally);
Sample tally_sample(const Tally *tally, bool of_pairs); // or of single games

// From pairs, whose openings cancel out, if every game has its pair; else from single games.
Estimate tally_estimate(const Tally *tally);

typedef struct {
    int player, rank; // players that nothing separates share a rank
    const char *name;
    Tally total;
    Estimate estimate;             // against the field
    const char *student, *failure; // or NULL
    double merit, buchholz, head_to_head;
} Row;

// One row for each player, best first. The caller frees them.
Row *standings_rows(const Standings *standings);
