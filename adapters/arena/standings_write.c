#include "adapters/arena/standings_write.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "adapters/io/chart.h"
#include "adapters/io/print.h"
#include "adapters/io/text_table.h"

typedef struct {
    char text[32];
} Figure;

// A number, or "inf", "-inf" or "n/a".
static Figure figure(double number, int decimals) {
    Figure result = {"n/a"};
    if (!isnan(number))
        snprintf(result.text, sizeof result.text, "%.*f", decimals, number + 0.0);
    return result;
}

// The cells that a player's row starts with, in every form.
static void add_counts(TextTable *table, const Row *row) {
    const Tally *total = &row->total;
    const int64_t counts[] = {tally_games(total), total->wins, total->losses, total->draws};
    text_table_add(table, "%d", row->rank);
    text_table_add(table, "%s", row->name);
    for (size_t i = 0; i < COUNT(counts); i++)
        text_table_add(table, "%" PRId64, counts[i]);
}

static TextTable ranking_table(const Row *rows, int count) {
    TextTable table = {0};
    text_table_add_columns(&table, "Rank|Name|Games|Wins|Losses|Draws|Score|Elo|+/-|Forfeits");
    for (const Row *row = rows; row < rows + count; row++) {
        add_counts(&table, row);
        text_table_add(&table, "%s%%", figure(100 * row->estimate.score, 1).text);
        text_table_add(&table, "%s", figure(row->estimate.elo, 1).text);
        text_table_add(&table, "%s", figure(row->estimate.error, 1).text);
        text_table_add(&table, "%" PRId64, tally_forfeits(&row->total));
    }
    return table;
}

static TextTable crosstable(const Standings *standings, const Row *rows) {
    TextTable table = {0};
    text_table_add_columns(&table, "|");
    for (size_t a = 0; a < standings->names.count; a++) {
        words_adopt(&table.headings, text_format("%zu", a + 1));
        text_table_add(&table, "%zu", a + 1);
        text_table_add(&table, "%s", rows[a].name);
        for (size_t b = 0; b < standings->names.count; b++) {
            const Tally *tally = &standings->against[rows[a].player][rows[b].player];
            text_table_add(&table, tally_games(tally) ? "%" PRId64 "-%" PRId64 "-%" PRId64 : ".",
                           tally->wins, tally->losses, tally->draws);
        }
    }
    return table;
}

void standings_write_score_line(FILE *out, const Standings *standings, int a, int b) {
    const Tally *tally = &standings->against[a][b];
    print_line(out, "Score of %s vs %s: %" PRId64 " - %" PRId64 " - %" PRId64 " [%.3f] %" PRId64,
               standings->names.at[a], standings->names.at[b], tally->wins, tally->losses,
               tally->draws, tally_points(tally) / (double)max64(tally_games(tally), 1),
               tally_games(tally));
}

int standings_write_table(FILE *out, const Standings *standings, int most) {
    int count = min((int)standings->names.count, most);
    Row *rows = standings_rows(standings);
    TextTable table = ranking_table(rows, count);
    text_table_write_text(out, &table);
    text_table_free(&table);
    free(rows);
    return count + 1;
}

static void write_head_to_head(FILE *out, const Standings *standings) {
    const int64_t *pairs = standings->against[0][1].pairs;
    Estimate estimate = tally_estimate(&standings->against[0][1]);
    fputc('\n', out);
    standings_write_score_line(out, standings, 0, 1);
    fprintf(out, "Elo: %s +/- %s, LOS: %s%%\n", figure(estimate.elo, 2).text,
            figure(estimate.error, 2).text, figure(100 * estimate.los, 2).text);
    fprintf(out, "Ptnml(0-2): [%" PRId64 ", %" PRId64 ", %" PRId64 ", %" PRId64 ", %" PRId64 "]\n",
            pairs[0], pairs[1], pairs[2], pairs[3], pairs[4]);
}

static void write_forfeits(FILE *out, const Row *row) {
    char list[160] = "", *end = list;
    for (Reason reason = REASON_TIME; is_forfeit(reason); reason++)
        if (row->total.faults[reason] > 0)
            end +=
                sprintf(end, ", %" PRId64 " %s", row->total.faults[reason], REASON_NAMES[reason]);
    if (*list)
        print_line(out, "%s forfeited: %s", row->name, list + 2);
}

void standings_write_text(FILE *out, const Standings *standings) {
    Row *rows = standings_rows(standings);
    TextTable table = crosstable(standings, rows);
    standings_write_table(out, standings, MOST_PLAYERS);
    fputs("\nCrosstable (wins-losses-draws of the row's player)\n", out);
    text_table_write_text(out, &table);
    if (standings->names.count == 2)
        write_head_to_head(out, standings);
    for (size_t i = 0; i < standings->names.count; i++)
        write_forfeits(out, &rows[i]);
    text_table_free(&table);
    free(rows);
}

// The crosstable holds points, since a spreadsheet would read "3-1-0" as a date.
void standings_write_csv(FILE *out, const Standings *standings) {
    Row *rows = standings_rows(standings), *end = rows + standings->names.count;
    TextTable table = {0};
    text_table_add_columns(&table,
                           "rank|name|games|wins|losses|draws|points|score|elo|error|los|forfeits");
    for (const Row *row = rows; row < end; row++) {
        words_adopt(&table.headings, text_format("vs %s", row->name));
        add_counts(&table, row);
        text_table_add_number(&table, tally_points(&row->total), 1);
        text_table_add_number(&table, row->estimate.score, 4);
        text_table_add_number(&table, row->estimate.elo, 2);
        text_table_add_number(&table, row->estimate.error, 2);
        text_table_add_number(&table, row->estimate.los, 4);
        text_table_add(&table, "%" PRId64, tally_forfeits(&row->total));
        for (const Row *other = rows; other < end; other++) {
            const Tally *tally = &standings->against[row->player][other->player];
            text_table_add_number(&table, tally_games(tally) ? tally_points(tally) : NAN, 1);
        }
    }
    text_table_write_csv(out, &table);
    text_table_free(&table);
    free(rows);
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
    return object;
}

void standings_write_json(FILE *out, const Standings *standings) {
    Row *rows = standings_rows(standings), *end = rows + standings->names.count;
    json_t *players = json_array();
    for (const Row *row = rows; row < end; row++) {
        json_t *opponents = json_array();
        for (const Row *other = rows; other < end; other++) {
            const Tally *tally = &standings->against[row->player][other->player];
            if (tally_games(tally) > 0)
                json_array_append_new(opponents,
                                      tally_json(json_pack("{ss}", "name", other->name), tally));
        }
        json_t *player = json_pack("{si ss}", "rank", row->rank, "name", row->name);
        json_object_set_new(tally_json(player, &row->total), "opponents", opponents);
        json_array_append_new(players, player);
    }
    json_t *report = json_pack("{sI ss so}", "games", standings->games, "ranking",
                               RANKING_NAMES[standings->ranking], "players", players);
    json_dumpf(report, out, JSON_INDENT(2) | JSON_REAL_PRECISION(8));
    fputc('\n', out);
    json_decref(report);
    free(rows);
}

static const char PAGE_HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>Plywood standings</title>\n<style>\n"
    ":root { color-scheme: light dark; }\n"
    "body { font: 16px/1.4 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; "
    "padding: 0 1rem; }\n"
    "div { overflow-x: auto; } svg { max-width: 100%; height: auto; }\n"
    "table { border-collapse: collapse; font-variant-numeric: tabular-nums; }\n"
    "th, td { padding: .3rem .7rem; text-align: right; white-space: nowrap; "
    "border-bottom: 1px solid #8884; }\n"
    ".text { text-align: left; } .ahead { background: #2a83; } .behind { background: #d543; }\n"
    "</style>\n";

static const char *shade_of(const char *tally) {
    char *rest;
    long long wins = strtoll(tally, &rest, 10);
    long long losses = *rest == '-' ? strtoll(rest + 1, NULL, 10) : wins;
    return wins > losses ? "ahead" : wins < losses ? "behind" : "";
}

void standings_write_html(FILE *out, const Standings *standings) {
    Row *rows = standings_rows(standings);
    TextTable ranking = ranking_table(rows, (int)standings->names.count);
    TextTable cross = crosstable(standings, rows);
    Chart chart = {.y_title = "Elo", .kind = CHART_INTERVALS, .scale = SCALE_SIGNED};
    for (size_t i = 0; i < standings->names.count; i++)
        chart_add_interval(&chart, rows[i].name, rows[i].estimate.elo, rows[i].estimate.error);
    fprintf(out,
            "%s<h1>Standings</h1>\n<p>%" PRId64 " games, ranked by %s, then head to head.</p>\n",
            PAGE_HEAD, standings->games, RANKING_NAMES[standings->ranking]);
    text_table_write_html(out, &ranking, NULL);
    fputs("<h2>Crosstable</h2>\n<p>Wins-losses-draws of the row's player.</p>\n", out);
    text_table_write_html(out, &cross, shade_of);
    fputs("<h2>Elo</h2>\n<p>A hollow mark is off the scale: all games won, or all lost.</p>\n",
          out);
    chart_write(out, &chart, "Against the field, with 95% intervals");
    fputs("</html>\n", out);
    text_table_free(&ranking);
    text_table_free(&cross);
    chart_free(&chart);
    free(rows);
}
