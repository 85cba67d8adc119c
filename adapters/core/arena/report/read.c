// Sorts records into divisions and matches, and finds what is missing from them.
#include <stdlib.h>

#include "adapters/core/arena/report/report.h"
#include "adapters/core/game/line.h"
#include "adapters/core/io/text/print.h"
#include "adapters/core/records/record_reader.h"

static size_t division_of(Report *report, const Record *record) {
    uint64_t key = standings_key(record);
    size_t number = 0;
    while (number < report->division_count && report->divisions[number].key != key)
        number++;
    if (number == report->division_count) {
        Pairs rules = pairs_of_json(json_object_get(record->json, "rules"));
        Ranking ranking = report->ranking < 0 ? record->ranking : (Ranking)report->ranking;
        ARRAY_PUSH(report->divisions, report->division_count) =
            (Division){key, text_copy(record->game), standings_title(record), json_pairs(&rules),
                       .standings.ranking = ranking};
        pairs_clear(&rules);
    }
    return number;
}

static size_t match_of(Report *report, const Record *record) {
    size_t division = division_of(report, record);
    uint64_t key = hash_number(hash_text(0, record->match), division);
    if (keymap_add(&report->match_numbers, key, (int)report->match_count)) {
        ReportedMatch match = {division, .total = -1, .tested_side = -1};
        const char *tested;
        if (sprt_from_json(json_object_get(record->json, "sprt"), &match.test.sprt, &tested))
            match.tested_side = !text_equal(record->names[0], tested);
        ARRAY_PUSH(report->matches, report->match_count) = match;
    }
    return (size_t)keymap_get(&report->match_numbers, key, 0);
}

static void read_details(GameDetails *details, const json_t *json) {
    Words moves = {0};
    moves_read(&moves, json_object_get(json, "moves"), &(Error){0});
    details->start = text_copy(json_text_or(json, "start", ""));
    details->moves = words_join(moves);
    details->forfeit = json_incref(json_object_get(json, "forfeit"));
    words_clear(&moves);
    const char *movers = json_text_or(json, "movers", "");
    const json_t *times = json_object_get(json, "times");
    for (size_t i = 0; movers[i] && i < json_array_size(times); i++) {
        int side = movers[i] == '2';
        ARRAY_PUSH(details->times[side], details->time_counts[side]) =
            json_number_value(json_array_get(times, i));
    }
}

static bool on_record(void *context, const Record *record, Error *error) {
    (void)error;
    Report *report = context;
    if (record->result == RESULT_NONE) {
        print_warning("an unfinished game is left out");
    } else if (!record_list_add(&report->records, record)) {
        report->copies++;
    } else {
        GameDetails details = {match_of(report, record)};
        if (report->wants_details)
            read_details(&details, record->json);
        ARRAY_PUSH(report->details, report->detail_count) = details;
    }
    return true;
}

static void update_test(ReportedMatch *match) {
    if (match->standings.names.count > 1)
        sprt_update(&match->test, standings_against(&match->standings, 0, 1), true);
}

// An SPRT is followed game by game, as the match did, so its verdict is the one that stopped it.
// Shards ran side by side, and are judged only as a whole.
static bool count_game(Report *report, size_t number, KeyMap *indices, Error *error) {
    const Record *record = &report->records.at[number];
    GameDetails *details = &report->details[number];
    ReportedMatch *match = &report->matches[details->match];
    Division *division = &report->divisions[match->division];
    match->total = max64(match->total, record->total);
    match->highest = max64(match->highest, record->index);
    match->is_sharded |= *record->shard != '\0';
    if (match->tested_side >= 0 && !match->tested) {
        match->tested = record->names[match->tested_side];
        standings_enter(&match->standings, match->tested);
    }
    details->counts = !revisions_replace(&report->records.revisions, record);
    match->replaced += !details->counts;
    if (!details->counts)
        return true;
    match->distinct += keymap_add(indices, hash_number(details->match, (uint64_t)record->index), 0);
    // The first engine of a match is p1 in its even games. So it comes first here too, whichever
    // game finished first.
    standings_enter(&division->standings,
                    match->tested ? match->tested : record->names[record->index % 2]);
    bool ok = standings_add(&division->standings, record, error) &&
              (!match->tested || standings_add(&match->standings, record, error));
    if (!match->is_sharded)
        update_test(match);
    return ok;
}

// Where the records give no total, only the gaps between their indices show what is missing.
static void close_match(Report *report, ReportedMatch *match) {
    Division *division = &report->divisions[match->division];
    int64_t expected = match->total >= 0 ? match->total : match->highest + 1 - match->replaced;
    division->missing += max64(expected - match->distinct, 0);
    division->replaced += match->replaced;
    update_test(match);
}

static void close_division(Division *division) {
    division->rows = standings_rows(&division->standings);
    division->rows_end = division->rows + division->standings.names.count;
    if (division->missing > 0)
        print_warning("%s: %lld games are missing", division->title, (long long)division->missing);
}

bool report_read(Report *report, Words paths, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < paths.count; i++)
        ok = records_read(paths.at[i], on_record, report, error);
    record_list_name_students(&report->records);
    KeyMap indices = {0};
    for (size_t i = 0; ok && i < report->records.count; i++)
        ok = count_game(report, i, &indices, error);
    keymap_clear(&indices);
    for (size_t i = 0; ok && i < report->match_count; i++)
        close_match(report, &report->matches[i]);
    if (ok && report->copies > 0)
        print_warning("%lld games appear more than once, and count once",
                      (long long)report->copies);
    for (size_t i = 0; ok && i < report->division_count; i++)
        close_division(&report->divisions[i]);
    return ok && (report->records.count > 0 || fail(error, "there are no games in those files"));
}

Words report_notes(const Report *report, const Division *division) {
    Words notes = {0};
    if (division->missing > 0)
        words_adopt(&notes, text_format("%lld games are missing: a match is unfinished, or a shard "
                                        "was left out.",
                                        (long long)division->missing));
    if (division->replaced > 0)
        words_adopt(&notes, text_format("%lld games no longer count, as a player of theirs was "
                                        "corrected.",
                                        (long long)division->replaced));
    for (size_t i = 0; i < report->match_count; i++) {
        const ReportedMatch *match = &report->matches[i];
        if (&report->divisions[match->division] != division || !*match->test.line)
            continue;
        words_adopt(&notes, text_format("%s is tested against %s", match->tested,
                                        match->standings.names.at[1]));
        words_append(&notes, match->test.line);
        words_adopt(&notes, text_format("SPRT: %s", sprt_verdict(&match->test)));
    }
    return notes;
}

void report_free(Report *report) {
    for (size_t i = 0; i < report->detail_count; i++) {
        free(report->details[i].start);
        free(report->details[i].moves);
        free(report->details[i].times[0]);
        free(report->details[i].times[1]);
        json_decref(report->details[i].forfeit);
    }
    for (size_t i = 0; i < report->division_count; i++) {
        Division *division = &report->divisions[i];
        free(division->game);
        free(division->title);
        free(division->rows);
        json_decref(division->rules);
        standings_free(&division->standings);
    }
    for (size_t i = 0; i < report->match_count; i++)
        standings_free(&report->matches[i].standings);
    free(report->details);
    free(report->divisions);
    free(report->matches);
    keymap_clear(&report->match_numbers);
    record_list_free(&report->records);
}
