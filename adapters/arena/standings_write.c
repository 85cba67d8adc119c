#include "adapters/arena/standings_write.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/io/escape.h"

Cell number_cell(double number, int decimals) {
    Cell cell = {"n/a"};
    if (!isnan(number))
        snprintf(cell.text, sizeof cell.text, "%.*f", decimals, number + 0.0);
    return cell;
}

Cell tally_cell(const Tally *tally) {
    Cell cell = {""};
    if (tally_games(tally) > 0)
        snprintf(cell.text, sizeof cell.text, "%" PRId64 "-%" PRId64 "-%" PRId64, tally->wins,
                 tally->losses, tally->draws);
    return cell;
}

void standings_write_score_line(FILE *out, const Standings *standings, int a, int b) {
    const Tally *tally = &standings->against[a][b];
    fputs("Score of ", out);
    write_padded(out, standings->names.at[a], 0);
    fputs(" vs ", out);
    write_padded(out, standings->names.at[b], 0);
    fprintf(out, ": %" PRId64 " - %" PRId64 " - %" PRId64 " [%.3f] %" PRId64 "\n", tally->wins,
            tally->losses, tally->draws, tally_points(tally) / (double)max64(tally_games(tally), 1),
            tally_games(tally));
}

static int name_width(const Standings *standings) {
    int width = (int)strlen("Name");
    for (size_t i = 0; i < standings->names.count; i++)
        width = max(width, min(text_width(standings->names.at[i]), 40));
    return width;
}

int standings_write_table(FILE *out, const Standings *standings, int most) {
    int width = name_width(standings), count = min((int)standings->names.count, most);
    Row *rows = standings_rows(standings);
    fprintf(out, "Rank %-*s  Games   Wins Losses  Draws  Score     Elo    +/- Forfeits\n", width,
            "Name");
    for (const Row *row = rows; row < rows + count; row++) {
        const Tally *total = &row->total;
        fprintf(out, "%4d ", row->rank);
        write_padded(out, row->name, width);
        fprintf(out,
                " %6" PRId64 " %6" PRId64 " %6" PRId64 " %6" PRId64 " %5s%% %7s %6s %8" PRId64 "\n",
                tally_games(total), total->wins, total->losses, total->draws,
                number_cell(100 * row->estimate.score, 1).text,
                number_cell(row->estimate.elo, 1).text, number_cell(row->estimate.error, 1).text,
                tally_forfeits(total));
    }
    free(rows);
    return count + 1;
}

static void render_crosstable(FILE *out, const Standings *standings, const Row *rows) {
    int count = (int)standings->names.count, names = name_width(standings), width = 1;
    for (int a = 0; a < count; a++)
        for (int b = 0; b < count; b++)
            width = max(width, (int)strlen(tally_cell(&standings->against[a][b]).text));
    fprintf(out, "\nCrosstable (wins-losses-draws of the row's player)\n%*s", names + 5, "");
    for (int b = 0; b < count; b++)
        fprintf(out, "  %*d", width, b + 1);
    for (int a = 0; a < count; a++) {
        fprintf(out, "\n%4d ", a + 1);
        write_padded(out, rows[a].name, names);
        for (int b = 0; b < count; b++) {
            Cell cell = tally_cell(&standings->against[rows[a].player][rows[b].player]);
            fprintf(out, "  %*s", width, cell.text[0] ? cell.text : ".");
        }
    }
    fputc('\n', out);
}

static void render_duel(FILE *out, const Standings *standings) {
    const Tally *tally = &standings->against[0][1];
    const int64_t *pairs = tally->pairs;
    Estimate estimate = tally_estimate(tally);
    fputc('\n', out);
    standings_write_score_line(out, standings, 0, 1);
    fprintf(out, "Elo: %s +/- %s, LOS: %s%%\n", number_cell(estimate.elo, 2).text,
            number_cell(estimate.error, 2).text, number_cell(100 * estimate.los, 2).text);
    fprintf(out, "Ptnml(0-2): [%" PRId64 ", %" PRId64 ", %" PRId64 ", %" PRId64 ", %" PRId64 "]\n",
            pairs[0], pairs[1], pairs[2], pairs[3], pairs[4]);
}

static void render_forfeits(FILE *out, const Row *row) {
    const char *separator = " forfeited: ";
    write_padded(out, row->name, 0);
    for (Reason reason = REASON_TIME; reason <= REASON_CRASH; reason++)
        if (row->total.faults[reason] > 0) {
            fprintf(out, "%s%" PRId64 " %s", separator, row->total.faults[reason],
                    REASON_NAMES[reason]);
            separator = ", ";
        }
    fputc('\n', out);
}

void standings_write_text(FILE *out, const Standings *standings) {
    Row *rows = standings_rows(standings);
    standings_write_table(out, standings, MOST_PLAYERS);
    render_crosstable(out, standings, rows);
    if (standings->names.count == 2)
        render_duel(out, standings);
    for (size_t i = 0; i < standings->names.count; i++)
        if (tally_forfeits(&rows[i].total) > 0)
            render_forfeits(out, &rows[i]);
    free(rows);
}

// A spreadsheet would read "-inf" as a formula, so what is not a number is left empty.
static void write_csv_number(FILE *out, double number, int decimals) {
    fprintf(out, ",%s", isfinite(number) ? number_cell(number, decimals).text : "");
}

// The crosstable holds points, since a spreadsheet would read "3-1-0" as a date.
void standings_write_csv(FILE *out, const Standings *standings) {
    Row *rows = standings_rows(standings), *end = rows + standings->names.count;
    fputs("rank,name,games,wins,losses,draws,points,score,elo,error,los,forfeits", out);
    for (const Row *row = rows; row < end; row++) {
        fputc(',', out);
        write_csv_text(out, "vs ", row->name);
    }
    for (const Row *row = rows; row < end; row++) {
        const Tally *total = &row->total;
        fprintf(out, "\n%d,", row->rank);
        write_csv_text(out, "", row->name);
        fprintf(out, ",%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64 ",%.1f", tally_games(total),
                total->wins, total->losses, total->draws, tally_points(total));
        write_csv_number(out, row->estimate.score, 4);
        write_csv_number(out, row->estimate.elo, 2);
        write_csv_number(out, row->estimate.error, 2);
        write_csv_number(out, row->estimate.los, 4);
        fprintf(out, ",%" PRId64, tally_forfeits(total));
        for (const Row *other = rows; other < end; other++) {
            const Tally *tally = &standings->against[row->player][other->player];
            write_csv_number(out, tally_games(tally) ? tally_points(tally) : NAN, 1);
        }
    }
    fputc('\n', out);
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
