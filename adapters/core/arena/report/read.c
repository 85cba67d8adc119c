// Sorts records into divisions and matches, and finds what is missing from them.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/arena/report/report.h"
#include "adapters/core/game/line.h"
#include "adapters/core/game/seats/player.h"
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
        if (sprt_from_json(json_object_get(record->json, "sprt"), &match.test.sprt, &tested)) {
            match.first_record = report->record_count;
            match.tested_side = !text_equal(record->names[0], tested);
        }
        ARRAY_PUSH(report->matches, report->match_count) = match;
    }
    return (size_t)keymap_get(&report->match_numbers, key, 0);
}

static void add_move_time(MoveTimes *times, double ms) {
    times->moves++;
    times->total_ms += ms;
    times->longest_ms = fmax(times->longest_ms, ms);
    times->bands[ms < 1 ? 0 : (int)fmin(1 + log10(ms), TIME_BANDS - 1)]++;
}

static GameDetails details_of(const json_t *json) {
    Words moves = {0};
    moves_read(&moves, json_object_get(json, "moves"), &(Error){0});
    const char *start = json_string_value(json_object_get(json, "start"));
    GameDetails details = {text_copy(start ? start : ""), words_join(moves),
                           json_incref(json_object_get(json, "forfeit"))};
    words_clear(&moves);
    const char *movers = json_string_value(json_object_get(json, "movers"));
    const json_t *times = json_object_get(json, "times");
    for (size_t i = 0; movers && movers[i] && i < json_array_size(times); i++)
        add_move_time(&details.times[movers[i] == '2'],
                      json_number_value(json_array_get(times, i)));
    return details;
}

static bool on_record(void *context, const Record *record, Error *error) {
    (void)error;
    Report *report = context;
    if (record->result == RESULT_NONE) {
        print_warning("an unfinished game is left out");
    } else if (!record_list_add(&report->records, record)) {
        report->copies++;
    } else {
        size_t match = match_of(report, record);
        ARRAY_PUSH(report->record_matches, report->record_count) = match;
        if (report->wants_details)
            ARRAY_PUSH(report->details, report->detail_count) = details_of(record->json);
    }
    return true;
}

// The test is followed game by game, as the match did, so its verdict is the one that stopped it.
// Shards ran side by side, and are judged only as a whole.
static bool follow_test(ReportedMatch *match, const Record *record, Error *error) {
    if (!match->tested || !standings_add(&match->standings, record, error))
        return !match->tested;
    if (match->standings.names.count > 1 && !match->is_sharded)
        sprt_update(&match->test, standings_against(&match->standings, 0, 1), true);
    return true;
}

static bool count_game(Report *report, size_t number, KeyMap *indices, Error *error) {
    const Record *record = &report->records.at[number];
    ReportedMatch *match = &report->matches[report->record_matches[number]];
    Division *division = &report->divisions[match->division];
    match->total = max64(match->total, record->total);
    match->highest = max64(match->highest, record->index);
    match->is_sharded |= *record->shard != '\0';
    if (revisions_replace(&report->records.revisions, record)) {
        match->replaced++;
        return true;
    }
    uint64_t key = hash_number(report->record_matches[number], (uint64_t)record->index);
    match->distinct += keymap_add(indices, key, 0);
    ARRAY_PUSH(division->games, division->game_count) = number;
    // The first engine of a match is p1 in its even games. So it comes first here too, whichever
    // game finished first.
    standings_enter(&division->standings,
                    match->tested ? match->tested : record->names[record->index % 2]);
    return standings_add(&division->standings, record, error) && follow_test(match, record, error);
}

// Where the records give no total, only the gaps between their indices show what is missing.
static void close_match(Report *report, ReportedMatch *match) {
    Division *division = &report->divisions[match->division];
    int64_t expected = match->total >= 0 ? match->total : match->highest + 1 - match->replaced;
    division->missing += max64(expected - match->distinct, 0);
    division->replaced += match->replaced;
    if (match->tested && match->standings.names.count > 1)
        sprt_update(&match->test, standings_against(&match->standings, 0, 1), true);
}

static void enter_tested_players(Report *report) {
    for (size_t i = 0; i < report->match_count; i++) {
        ReportedMatch *match = &report->matches[i];
        if (match->tested_side < 0)
            continue;
        match->tested = report->records.at[match->first_record].names[match->tested_side];
        standings_enter(&match->standings, match->tested);
    }
}

bool report_read(Report *report, Words paths, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < paths.count; i++)
        ok = records_read(paths.at[i], on_record, report, error);
    record_list_name_students(&report->records);
    enter_tested_players(report);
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
        if (report->divisions[i].missing > 0)
            print_warning("%s: %lld games are missing", report->divisions[i].title,
                          (long long)report->divisions[i].missing);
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
        json_decref(report->details[i].forfeit);
    }
    for (size_t i = 0; i < report->division_count; i++) {
        Division *division = &report->divisions[i];
        free(division->game);
        free(division->title);
        free(division->games);
        json_decref(division->rules);
        standings_free(&division->standings);
    }
    for (size_t i = 0; i < report->match_count; i++)
        standings_free(&report->matches[i].standings);
    free(report->details);
    free(report->divisions);
    free(report->matches);
    free(report->record_matches);
    keymap_clear(&report->match_numbers);
    record_list_free(&report->records);
}
