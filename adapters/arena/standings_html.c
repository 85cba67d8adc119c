// Standings as one web page that needs no other file and runs no script.
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "adapters/arena/standings_write.h"
#include "adapters/io/escape.h"

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>Plywood standings</title>\n<style>\n"
    ":root { color-scheme: light dark; }\n"
    "body { font: 16px/1.4 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; "
    "padding: 0 1rem; }\n"
    "div { overflow-x: auto; }\n"
    "table { border-collapse: collapse; font-variant-numeric: tabular-nums; }\n"
    "th, td { padding: .3rem .7rem; text-align: right; white-space: nowrap; "
    "border-bottom: 1px solid #8884; }\n"
    ".name { text-align: left; } .ahead { background: #2a83; } .behind { background: #d543; }\n"
    "svg { max-width: 100%; height: auto; } svg text { fill: currentColor; font-size: 13px; }\n"
    "</style>\n";

enum { ROW_HEIGHT = 26, PLOT_LEFT = 190, PLOT_WIDTH = 540, PLOT_TOP = 10, TICKS_EACH_WAY = 4 };

static void write_name_cell(FILE *out, int number, const char *name) {
    fprintf(out, "<tr><td>%d</td><th class=\"name\" scope=\"row\">", number);
    write_markup_text(out, name);
    fputs("</th>", out);
}

static void write_table(FILE *out, const Row *rows, int count) {
    fputs("<div><table>\n<tr><th>Rank</th><th class=\"name\">Name</th><th>Games</th><th>Wins</th>"
          "<th>Losses</th><th>Draws</th><th>Score</th><th>Elo</th><th>&plusmn;</th>"
          "<th>Forfeits</th></tr>\n",
          out);
    for (const Row *row = rows; row < rows + count; row++) {
        const Tally *total = &row->total;
        const int64_t counts[] = {tally_games(total), total->wins, total->losses, total->draws};
        write_name_cell(out, row->rank, row->name);
        for (size_t i = 0; i < COUNT(counts); i++)
            fprintf(out, "<td>%" PRId64 "</td>", counts[i]);
        fprintf(out, "<td>%s%%</td><td>%s</td><td>%s</td><td>%" PRId64 "</td></tr>\n",
                number_cell(100 * row->estimate.score, 1).text,
                number_cell(row->estimate.elo, 1).text, number_cell(row->estimate.error, 1).text,
                tally_forfeits(total));
    }
    fputs("</table></div>\n", out);
}

static void write_crosstable(FILE *out, const Standings *standings, const Row *rows, int count) {
    fputs("<h2>Crosstable</h2>\n<p>Wins-losses-draws of the row's player.</p>\n"
          "<div><table>\n<tr><td></td><td></td>",
          out);
    for (int b = 0; b < count; b++)
        fprintf(out, "<th scope=\"col\">%d</th>", b + 1);
    fputs("</tr>\n", out);
    for (int a = 0; a < count; a++) {
        write_name_cell(out, a + 1, rows[a].name);
        for (int b = 0; b < count; b++) {
            const Tally *tally = &standings->against[rows[a].player][rows[b].player];
            fprintf(out, "<td class=\"%s\">%s</td>",
                    tally->wins > tally->losses   ? "ahead"
                    : tally->wins < tally->losses ? "behind"
                                                  : "level",
                    tally_cell(tally).text);
        }
        fputs("</tr>\n", out);
    }
    fputs("</table></div>\n", out);
}

// A round number of Elo between grid lines, such that every finite bar fits.
static double tick_size(const Row *rows, int count) {
    double reach = 0, tick = 5;
    for (const Row *row = rows; row < rows + count; row++)
        if (isfinite(row->estimate.elo))
            reach = fmax(reach, fabs(row->estimate.elo) +
                                    (isfinite(row->estimate.error) ? row->estimate.error : 0));
    while (tick * TICKS_EACH_WAY < reach)
        tick *= tick == 10 ? 2.5 : 2;
    return tick;
}

static double plot_x(double elo, double tick) {
    return PLOT_LEFT + PLOT_WIDTH * (1 + fmax(-1, fmin(elo / (tick * TICKS_EACH_WAY), 1))) / 2;
}

static void write_bar(FILE *out, const Row *row, int y, double tick) {
    double elo = row->estimate.elo, error = row->estimate.error;
    fprintf(out, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">", PLOT_LEFT - 14, y + 4);
    write_markup_text(out, row->name);
    fputs("</text>", out);
    if (isfinite(elo))
        fprintf(out, "<path d=\"M%.1f %dH%.1f\" stroke=\"#37b\" stroke-width=\"3\"/>",
                plot_x(elo - error, tick), y, plot_x(elo + error, tick));
    if (!isnan(elo))
        fprintf(out, "<circle cx=\"%.1f\" cy=\"%d\" r=\"5\" stroke=\"#37b\" fill=\"%s\"/>\n",
                plot_x(elo, tick), y, isfinite(elo) ? "#37b" : "none");
}

static void write_plot(FILE *out, const Row *rows, int count) {
    int bottom = PLOT_TOP + count * ROW_HEIGHT, width = PLOT_LEFT + PLOT_WIDTH + 30;
    double tick = tick_size(rows, count);
    fprintf(out,
            "<h2>Elo</h2>\n<p>Against the field, with 95%% intervals. A hollow mark is off the "
            "scale: all games won, or all lost.</p>\n<svg role=\"img\" aria-label=\"Elo of each "
            "player\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n",
            width, bottom + 24, width, bottom + 24);
    for (int i = -TICKS_EACH_WAY; i <= TICKS_EACH_WAY; i++)
        fprintf(out,
                "<path d=\"M%.1f 0V%d\" stroke=\"%s\"/>"
                "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%.0f</text>\n",
                plot_x(i * tick, tick), bottom, i ? "#8884" : "#888", plot_x(i * tick, tick),
                bottom + 18, i * tick);
    for (int i = 0; i < count; i++)
        write_bar(out, &rows[i], PLOT_TOP + i * ROW_HEIGHT + ROW_HEIGHT / 2, tick);
    fputs("</svg>\n", out);
}

void standings_write_html(FILE *out, const Standings *standings) {
    Row *rows = standings_rows(standings);
    int count = (int)standings->names.count;
    fprintf(out,
            "%s<h1>Standings</h1>\n<p>%" PRId64 " games, ranked by %s, then head to head.</p>\n",
            HEAD, standings->games, RANKING_NAMES[standings->ranking]);
    write_table(out, rows, count);
    write_crosstable(out, standings, rows, count);
    write_plot(out, rows, count);
    fputs("</html>\n", out);
    free(rows);
}
