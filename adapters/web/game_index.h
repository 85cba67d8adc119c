// The games of one file, by number. Only a few bytes are kept of each, and the rest is read again
// when it is wanted, so a file may be far larger than memory.
#pragma once

#include "adapters/core/arena/stats/standings.h"
#include "adapters/core/records/game_format.h"
#include "adapters/web/request.h"
#include "protocol/os/file.h"

typedef struct {
    TextPlace place;
    uint64_t identity, names[2]; // hashes
    int half_points[2];          // of each side; -1 in an unfinished game
    Reason reason;
} IndexedGame;

typedef struct {
    uint64_t key;
    char *title;
    Standings standings;
} IndexedTable;

// Start from {0}.
typedef struct {
    TextFile records; // the file itself, or a temporary copy of its games as records
    bool is_copy;
    FileStatus status; // of the file, when it was last looked at
    TextPlace read_up_to;
    IndexedGame *games;
    int64_t count;
    int64_t edition;      // goes up each time that the games get other numbers
    IndexedTable *tables; // one for each game and set of rules
    size_t table_count;
    KeyMap seen, revisions;
    bool has_replaced_games; // of a player that was corrected, and plays them again
    Error problem;           // the first
} GameIndex;

// Reads what is new in the file, for a moment only, so that games go on. Returns true if there is
// more. A file that does not exist yet is waited for.
bool index_follow(GameIndex *index, const char *path);

// Takes every game of a text in any format; `game` is as in games_read. Returns whether the first
// is a position on a line, and not a whole game.
bool index_import(GameIndex *index, TextFile *text, const char *game);

// The record, or NULL if there is none of that number.
json_t *index_record(GameIndex *index, int64_t number);

// The variations and comments of that game, as in FoundGame; or NULL.
json_t *index_notes(GameIndex *index, int64_t number);

// Empties it, for a new edition.
void index_clear(GameIndex *index);

// listing.c: a page of the games, with the standings. The query may have `player`, `outcome` and
// `before`.
void reply_listing(const Request *request, GameIndex *index, const char *name);
