// A report as one web page: the standings, and then a page for each entrant.
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/arena/report/report.h"
#include "adapters/core/arena/stats/standings_write.h"
#include "adapters/core/io/text/chart.h"
#include "adapters/core/io/text/escape.h"

// An entrant's page is shown, in place of the standings, while the address points to it.
static const char PAGE_HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>Plywood standings</title>\n<style>\n"
    ":root { color-scheme: light dark; }\n"
    "body { font: 16px/1.4 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; "
    "padding: 0 1rem; overflow-wrap: break-word; }\n"
    "div { overflow-x: auto; } svg { max-width: 100%; height: auto; }\n"
    "pre { white-space: pre-wrap; background: #8882; padding: .5rem; }\n"
    "table { border-collapse: collapse; font-variant-numeric: tabular-nums; }\n"
    "th, td { padding: .3rem .7rem; text-align: right; white-space: nowrap; "
    "border-bottom: 1px solid #8884; }\n"
    ".text { text-align: left; white-space: normal; }\n"
    "td.text, td a { overflow-wrap: anywhere; white-space: normal; min-width: 4rem; }\n"
    ".ranking td:nth-child(n+3) { overflow-wrap: normal; }\n"
    ".ahead { background: #2a83; } .behind { background: #d543; }\n"
    // A narrow screen leaves the counts to the entrants' pages, and wraps the crosstable's rows.
    "@media screen and (max-width: 62rem) { .ranking tr > :nth-child(n+7) { display: none; } }\n"
    "@media screen and (max-width: 30rem) {\n"
    "  table { font-size: 14px; } th, td { padding: .3rem .2rem; }\n"
    "  .cross tr { display: flex; flex-wrap: wrap; counter-reset: opponent; }\n"
    "  .cross tr:first-child { display: none; } .cross td { border: 0; }\n"
    "  .cross td:nth-child(2) { flex: 1 0 80%; text-align: left; }\n"
    "  .cross td:nth-child(n+3) { counter-increment: opponent; }\n"
    "  .cross :is(.ahead, .behind, .level)::before { content: 'v' counter(opponent) ': '; }\n"
    "  .cross .unmet { font-size: 0; padding: 0; }\n"
    "}\n"
    "@media screen { section:not(:target), body:has(section:target) main { display: none; } }\n"
    "section { break-before: page; }\n"
    "</style>\n";

// An interval of Elo is not symmetric, so it is given by its ends, as the chart draws it.
static ShortText interval_figure(const Estimate *estimate) {
    if (isfinite(estimate->low) && isfinite(estimate->high))
        return short_text("%.1f to %.1f", estimate->low + 0.0, estimate->high + 0.0);
    return isfinite(estimate->low) || isfinite(estimate->high) ? error_figure(estimate)
                                                               : short_text("n/a");
}

// What matters most comes first, where a narrow screen shows it.
static void write_ranking(FILE *out, const Row *rows, size_t count, size_t division) {
    TextTable table = {.link_column = 1};
    text_table_add_columns(
        &table, "Rank|Name|Points|Score|Elo|95% interval|Games|Wins|Losses|Draws|Forfeits");
    for (const Row *row = rows; row < rows + count; row++) {
        const Tally *total = &row->total;
        words_adopt(&table.links, text_format("#entrant-%zu-%d", division, row->player));
        text_table_add(&table, "%d", row->rank);
        text_table_add(&table, "%s", row->name);
        text_table_add_number(&table, tally_points(total), 1);
        text_table_add(&table, "%s%%", figure(100 * row->estimate.score, 1).text);
        text_table_add(&table, "%s", figure(row->estimate.elo, 1).text);
        text_table_add(&table, "%s", interval_figure(&row->estimate).text);
        tally_add_cells(&table, total);
        text_table_add(&table, "%s", tally_forfeits(total) ? forfeits_figure(total).text : "0");
    }
    fputs("<div class=\"ranking\">", out);
    text_table_write_html(out, &table, NULL);
    fputs("</div>\n", out);
    text_table_free(&table);
}

static void write_notes(FILE *out, const Report *report, const Division *division) {
    Words notes = report_notes(report, division);
    ShortText split = standings_split_note(&division->standings);
    if (*split.text)
        words_append(&notes, split.text);
    for (const Row *row = division->rows; row < division->rows_end; row++)
        if (row->failure)
            words_adopt(&notes, text_format("%s failed its trial: it %s", row->name, row->failure));
    for (size_t i = 0; i < notes.count; i++)
        write_markup_element(out, "p", "%s", notes.at[i]);
    words_clear(&notes);
}

static const char *shade_of(const char *tally) {
    char *rest;
    long long wins = strtoll(tally, &rest, 10);
    if (*rest != '-')
        return *rest == '.' ? "unmet" : "";
    long long losses = strtoll(rest + 1, NULL, 10);
    return wins > losses ? "ahead" : wins < losses ? "behind" : "level";
}

static void write_crosstable(FILE *out, const Standings *standings, const Row *rows) {
    TextTable table = standings_crosstable(standings, rows);
    fputs("<h2>Crosstable</h2>\n<p>Wins-losses-draws of the row's player.</p>\n", out);
    fputs("<div class=\"cross\">", out);
    text_table_write_html(out, &table, shade_of);
    fputs("</div>\n", out);
    text_table_free(&table);
}

// A long name would squeeze the chart. Its row's number keeps it apart from others that begin
// alike.
static ShortText label_of(const char *name, size_t number) {
    enum { LONGEST_LABEL = 30 }; // in bytes
    int length = LONGEST_LABEL;
    if (strlen(name) <= LONGEST_LABEL)
        return short_text("%s", name);
    while ((name[length] & 0xC0) == 0x80) // inside a UTF-8 character
        length--;
    return short_text("%.*s\u2026 (%zu)", length, name, number);
}

static void write_elo(FILE *out, const Row *rows, size_t count) {
    Chart chart = {.y_title = "Elo", .kind = CHART_INTERVALS, .scale = SCALE_SIGNED};
    for (size_t i = 0; i < count; i++) {
        const Estimate *estimate = &rows[i].estimate;
        chart_add_interval(&chart, label_of(rows[i].name, i + 1).text, estimate->elo, estimate->low,
                           estimate->high);
    }
    fputs(
        "<h2>Elo</h2>\n<p>After a one-sided result, the games bound the Elo on one side only: the "
        "table gives that bound, and the chart an arrow. A hollow mark is off the scale: all "
        "games won, or all lost.</p>\n",
        out);
    chart_write(out, &chart, "Against the field, with 95% intervals");
    chart_free(&chart);
}

static void write_division(FILE *out, const Report *report, size_t number) {
    static const char *const ORDERS[] = {"the share of points", "wins",
                                         "the share of points, then by the opponents' scores"};
    const Division *division = &report->divisions[number];
    const Standings *standings = &division->standings;
    const Row *rows = division->rows;
    write_markup_element(out, "h1", "Standings: %s", division->title);
    fprintf(out,
            "<p>%" PRId64 " games, ranked by %s, then head to head. Each name leads to "
            "that entrant's page.</p>\n",
            standings->games, ORDERS[standings->ranking]);
    write_ranking(out, rows, standings->names.count, number);
    write_notes(out, report, division);
    write_crosstable(out, standings, rows);
    write_elo(out, rows, standings->names.count);
}

void report_write_html(FILE *out, const Report *report) {
    fprintf(out, "%s<main>\n", PAGE_HEAD);
    for (size_t i = 0; i < report->division_count; i++)
        write_division(out, report, i);
    fputs("</main>\n", out);
    for (size_t i = 0; i < report->division_count; i++)
        report_write_entrants(out, report, i);
    fputs("</html>\n", out);
}
