// A record is a game as a JSON object: who played, the moves, and how it ended.
#pragma once

#include <jansson.h>

#include "protocol/base/pairs.h"
#include "protocol/message.h"

enum { RECORD_FORMAT = 1 };

typedef enum {
    REASON_RULES,
    REASON_TIME,
    REASON_ILLEGAL,
    REASON_CRASH,
    REASON_MEMORY,
    REASON_RESIGN,
    REASON_MAXMOVES,
    REASON_ADJUDICATION,
    REASON_CREDITED, // awarded by a host's rules without being played
    REASON_COUNT
} Reason;

extern const char *const REASON_NAMES[REASON_COUNT];

extern const char *const RESULT_SCORES[4]; // "1-0" and so on

static inline bool is_forfeit(Reason reason) {
    return reason >= REASON_TIME && reason <= REASON_MEMORY;
}

typedef enum { RANK_BY_POINTS, RANK_BY_WINS, RANK_BY_BUCHHOLZ } Ranking;
extern const char *const RANKING_NAMES[3];

// What a record says of a player, besides its name. A text that it lacks is "".
typedef struct {
    json_t *settings;    // an object of its keys, or NULL
    const char *content; // a hash of its program's files
    const char *student; // the id
    const char *failure; // why it failed its trial
    int revision; // from 0; it goes up when the player is corrected and plays its games again
} RecordedPlayer;

// What the standings need of a record. The strings belong to its JSON object.
typedef struct {
    const char *match, *game, *names[2];
    const char *detail, *shard; // "" if absent
    uint64_t opening;           // its opening_hash
    int64_t index;
    int64_t round, total; // its round from 0, and the games of the whole match; -1 if absent
    RecordedPlayer entries[2];
    Result result;  // RESULT_NONE in a saved game that is not finished
    bool both_lost; // each forfeited; the result is then RESULT_DRAW, since neither won
    Reason reason;
    Ranking ranking;
    bool is_paired; // false in a match that does not play each opening from both sides
    const json_t *json;
} Record;

bool record_parse(const json_t *json, Record *record, Error *error);

// What that side scored: 0, 1 or 2.
int record_half_points(const Record *record, int side);
const char *record_score(const Record *record); // "1-0" and so on, or "0-0"

// The keys that every record starts with.
json_t *record_new(const char *match, int64_t index, const char *game, const char *p1,
                   const char *p2);
// Adds an outcome to a record, for a game that was or was not played. A forfeit that has no winner
// is lost by both.
void record_set_outcome(json_t *record, const char *start, Words moves, Result result,
                        Reason reason, const char *detail);

json_t *json_entry(const RecordedPlayer *entry); // one of the two under "players"

// The record as a line of a file, for the caller to free.
char *record_format(const json_t *record);

// The same for every copy of a record. Two runs of one command give their games the same `match`
// and `index`, so those alone would take different games for copies.
uint64_t record_identity(const Record *record);
// The same for two records of the same players making the same moves.
uint64_t record_play_hash(const Record *record);

uint64_t opening_hash(const char *start, Words moves);

const char *json_text_or(const json_t *object, const char *key, const char *otherwise);

// A JSON string of any text; what is not printable becomes '?'.
json_t *json_text(const char *text);
json_t *json_words(Words words);
json_t *json_lines(const char *text); // an array
json_t *json_pairs(const Pairs *pairs);
Pairs pairs_of_json(json_t *object); // a value that is no text becomes "?"
json_t *json_count(int64_t count);   // null for NO_LIMIT
// A number, "mate N", or null if there is no score.
json_t *json_score(const Info *info);
