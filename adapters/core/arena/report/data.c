// A report for other programs: CSV, the gradebook, and JSON.
#include <inttypes.h>
#include <math.h>

#include "adapters/core/arena/report/report.h"
#include "adapters/core/arena/stats/standings_write.h"
#include "protocol/base/text.h"

static void add_results(TextTable *table, const Row *row) {
    tally_add_cells(table, &row->total);
    text_table_add_number(table, tally_points(&row->total), 1);
    text_table_add_number(table, row->estimate.score, 4);
}

static void add_csv_row(TextTable *table, const Division *division, const Row *row) {
    text_table_add(table, "%d", row->rank);
    text_table_add(table, "%s", row->name);
    add_results(table, row);
    text_table_add_number(table, row->estimate.elo, 2);
    text_table_add_number(table, row->estimate.error, 2);
    text_table_add_number(table, row->estimate.los, 4);
    text_table_add(table, "%" PRId64, tally_forfeits(&row->total));
    for (const Row *other = division->rows; other < division->rows_end; other++) {
        const Tally *tally = standings_against(&division->standings, row->player, other->player);
        text_table_add_number(table, tally_games(tally) ? tally_points(tally) : NAN, 1);
    }
}

// The crosstable holds points, since a spreadsheet would read "3-1-0" as a date.
static void write_csv_table(FILE *out, const Division *division, bool names_game) {
    bool with_ids = false;
    for (const Row *row = division->rows; row < division->rows_end; row++)
        with_ids |= row->student != NULL;
    TextTable table = {0};
    text_table_add_columns(&table,
                           "rank|name|games|wins|losses|draws|points|score|elo|error|los|forfeits");
    for (const Row *row = division->rows; row < division->rows_end; row++) {
        words_adopt(&table.headings, text_format("vs %s", row->name));
        add_csv_row(&table, division, row);
        if (with_ids)
            text_table_add(&table, "%s", row->student ? row->student : "");
        if (names_game)
            text_table_add(&table, "%s", division->title);
    }
    if (with_ids)
        text_table_add_columns(&table, "id");
    if (names_game)
        text_table_add_columns(&table, "game");
    text_table_write_csv(out, &table);
    text_table_free(&table);
}

void report_write_csv(FILE *out, const Report *report) {
    for (size_t i = 0; i < report->division_count; i++) {
        fputs(i ? "\n" : "", out);
        write_csv_table(out, &report->divisions[i], report->division_count > 1);
    }
}

void report_write_gradebook(FILE *out, const Report *report) {
    TextTable table = {0};
    text_table_add_columns(
        &table, "id|name|rank|games|wins|losses|draws|points|score|forfeits|failure|game");
    for (size_t i = 0; i < report->division_count; i++) {
        const Division *division = &report->divisions[i];
        for (const Row *row = division->rows; row < division->rows_end; row++) {
            text_table_add(&table, "%s", row->student ? row->student : "");
            text_table_add(&table, "%s", row->name);
            text_table_add(&table, "%d", row->rank);
            add_results(&table, row);
            text_table_add(&table, "%" PRId64, tally_forfeits(&row->total));
            text_table_add(&table, "%s", row->failure ? row->failure : "");
            text_table_add(&table, "%s", division->title);
        }
    }
    text_table_write_csv(out, &table);
    text_table_free(&table);
}

static json_t *real_or_null(double number) {
    return isfinite(number) ? json_real(number) : json_null();
}

static json_t *tally_json(json_t *object, const Tally *tally) {
    Estimate estimate = tally_estimate(tally);
    const int64_t *pairs = tally->pairs;
    json_object_update_new(
        object, json_pack("{sI sI sI sI sf so so so so s[IIIII] sI}", "games", tally_games(tally),
                          "wins", tally->wins, "losses", tally->losses, "draws", tally->draws,
                          "points", tally_points(tally), "score", real_or_null(estimate.score),
                          "elo", real_or_null(estimate.elo), "error", real_or_null(estimate.error),
                          "los", real_or_null(estimate.los), "pairs", pairs[0], pairs[1], pairs[2],
                          pairs[3], pairs[4], "forfeits", tally_forfeits(tally)));
    json_object_set_new(object, "elo_low", real_or_null(estimate.low));
    json_object_set_new(object, "elo_high", real_or_null(estimate.high));
    return object;
}

static json_t *players_json(const Division *division) {
    json_t *players = json_array();
    for (const Row *row = division->rows; row < division->rows_end; row++) {
        json_t *opponents = json_array();
        for (const Row *other = division->rows; other < division->rows_end; other++) {
            const Tally *tally =
                standings_against(&division->standings, row->player, other->player);
            if (tally_games(tally) > 0)
                json_array_append_new(opponents,
                                      tally_json(json_pack("{ss}", "name", other->name), tally));
        }
        json_t *player = json_pack("{si ss ss* ss*}", "rank", row->rank, "name", row->name, "id",
                                   row->student, "failure", row->failure);
        json_object_set_new(tally_json(player, &row->total), "opponents", opponents);
        json_array_append_new(players, player);
    }
    return players;
}

static json_t *tests_json(const Report *report, size_t division) {
    json_t *tests = json_array();
    for (size_t i = 0; i < report->match_count; i++) {
        const ReportedMatch *match = &report->matches[i];
        if (match->division != division || !match->tested)
            continue;
        json_t *test = sprt_to_json(&match->test.sprt, match->tested);
        json_object_set_new(test, "llr", real_or_null(match->test.llr));
        json_object_set_new(test, "verdict", json_string(sprt_verdict(&match->test)));
        json_array_append_new(tests, test);
    }
    return tests;
}

static json_t *division_json(const Report *report, size_t number) {
    const Division *division = &report->divisions[number];
    return json_pack("{ss sO sI sI sI ss so so}", "game", division->game, "rules", division->rules,
                     "games", division->standings.games, "missing", division->missing, "replaced",
                     division->replaced, "ranking", RANKING_NAMES[division->standings.ranking],
                     "sprt", tests_json(report, number), "players", players_json(division));
}

void report_write_json(FILE *out, const Report *report) {
    json_t *tables = json_array(), *all = json_pack("{so}", "tables", tables);
    for (size_t i = 0; i < report->division_count; i++)
        json_array_append_new(tables, division_json(report, i));
    json_dumpf(report->division_count == 1 ? json_array_get(tables, 0) : all, out,
               JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(8));
    fputc('\n', out);
    json_decref(all);
}
