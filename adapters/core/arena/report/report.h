// A report: what any number of record files say, and the forms in which it is written. In each
// form, a name is only ever text.
#pragma once

#include <stdio.h>

#include "adapters/core/arena/stats/sprt.h"
#include "adapters/core/records/record_list.h"

// What the report knows of a game, beyond its Record.
typedef struct {
    size_t match; // its place in the report's list
    bool counts;  // it has not been replaced

    // For an entrant's page, if details are wanted.
    char *start, *moves;
    json_t *forfeit;  // the record's key of that name, or NULL
    double *times[2]; // of each side's moves
    size_t time_counts[2];
} GameDetails;

// The games that share a table: those of one game, under the same rules.
typedef struct {
    uint64_t key;
    char *game, *title; // the title has the rules too
    json_t *rules;
    Standings standings;
    Row *rows, *rows_end;
    int64_t missing, replaced;
} Division;

// One match among the records.
typedef struct {
    size_t division;
    int64_t total;   // the games that it should have, or -1 if its records do not say
    int64_t highest; // index
    int64_t distinct, replaced;
    bool is_sharded;
    int tested_side;    // in its first record, of the player that its SPRT tests; -1 if it has none
    const char *tested; // that player, or NULL
    Standings standings; // for that test
    SprtState test;
} ReportedMatch;

// Give the first two, and start the rest from zero.
typedef struct {
    int ranking; // -1 for that of the records
    bool wants_details;

    RecordList records;
    GameDetails *details; // one for each record
    Division *divisions;
    ReportedMatch *matches;
    size_t detail_count, division_count, match_count;
    KeyMap match_numbers;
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

// The part of that page which is about each entrant of a division.
void report_write_entrants(FILE *out, const Report *report, size_t division);
