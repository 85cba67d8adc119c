// A report: what any number of record files say, and the forms in which it is written. In each
// form, a name is only ever text.
#pragma once

#include <stdio.h>

#include "adapters/core/arena/stats/sprt.h"
#include "adapters/core/records/record_list.h"

enum { TIME_BANDS = 5 }; // under 1 ms, under 10 ms, and so on; the last has no end

typedef struct {
    int64_t moves, bands[TIME_BANDS];
    double total_ms, longest_ms;
} MoveTimes;

// What an entrant's page shows of a game, beyond its Record.
typedef struct {
    char *start, *moves;
    json_t *forfeit; // the record's key of that name, or NULL
    MoveTimes times[2];
} GameDetails;

// The games that share a table: those of one game, under the same rules.
typedef struct {
    uint64_t key;
    char *game, *title; // the title has the rules too
    json_t *rules;
    Standings standings;
    size_t *games, game_count; // places in the report's list of records
    int64_t missing, replaced;
} Division;

// One match among the records.
typedef struct {
    size_t division;
    int64_t total;   // the games that it should have, or -1 if its records do not say
    int64_t highest; // index
    int64_t distinct, replaced;
    bool is_sharded;
    const char *tested;  // the player that its SPRT tests; NULL if it has none
    size_t first_record; // in which that player has
    int tested_side;     // this side; or -1
    Standings standings; // for that test
    SprtState test;
} ReportedMatch;

// Give the first two, and start the rest from zero.
typedef struct {
    int ranking; // -1 for that of the records
    bool wants_details;

    RecordList records;
    GameDetails *details; // one for each record, if wanted
    Division *divisions;
    ReportedMatch *matches;
    size_t detail_count, division_count, match_count;
    KeyMap match_numbers;
    size_t *record_matches, record_count; // for each record, its place in `matches`
    int64_t copies;
} Report;

// Warns of what it leaves out. Call report_free whatever the outcome.
bool report_read(Report *report, Words paths, Error *error);
void report_free(Report *report);

// What else must be said of a division: games that are missing or replaced, and the SPRT's verdict.
Words report_notes(const Report *report, const Division *division);

typedef enum { FORM_TEXT, FORM_CSV, FORM_JSON, FORM_HTML, FORM_GRADEBOOK } ReportForm;

// Reads the files, and writes their report to `out`; NULL is standard output.
bool report_files(Words paths, ReportForm form, int ranking, const char *out, Error *error);

// Whether report_files will be allowed to write `out`, once the files have more games.
bool report_check_output(Words paths, ReportForm form, int ranking, const char *out, Error *error);

void report_write_csv(FILE *out, const Report *report);
void report_write_gradebook(FILE *out, const Report *report);
void report_write_json(FILE *out, const Report *report);
void report_write_html(FILE *out, const Report *report); // needs no other file or script

// The part of that page which is about one entrant.
void report_write_entrant(FILE *out, const Report *report, const Division *division,
                          const Row *row);
