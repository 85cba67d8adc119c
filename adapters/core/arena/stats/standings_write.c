#include "adapters/core/arena/stats/standings_write.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "adapters/core/io/text/text_builder.h"

// A crosstable with more players than this is a grid only if most of its cells are filled.
enum { LARGEST_SPARSE_GRID = 50 };

// With fewer games for a player, even the margin of its Elo is a guess.
enum { GAMES_FOR_ELO = 20 };

ShortText figure(double number, int decimals) {
    return isnan(number) ? short_text("n/a") : short_text("%.*f", decimals, number + 0.0);
}

ShortText error_figure(const Estimate *estimate) {
    if (isfinite(estimate->low) && isinf(estimate->high))
        return short_text(">%.1f", estimate->low);
    if (isinf(estimate->low) && isfinite(estimate->high))
        return short_text("<%.1f", estimate->high);
    return figure(estimate->error, 1);
}

ShortText forfeits_figure(const Tally *tally) {
    ShortText list = {""};
    for (Reason reason = REASON_TIME; is_forfeit(reason); reason++)
        if (tally->faults[reason] > 0)
            list = short_text("%s%s%" PRId64 " %s", list.text, *list.text ? ", " : "",
                              tally->faults[reason], REASON_NAMES[reason]);
    return list;
}

// Two draws are also a point each, but they are not the boards' doing.
ShortText standings_split_note(const Standings *standings) {
    int64_t split = 0, draws = 0, pairs = standings->games / 2;
    for (size_t player = 0; player < standings->names.count; player++) {
        split += standings->profiles[player].total.pairs[2];
        draws += standings->profiles[player].total.draws;
    }
    if (pairs >= 2 && 10 * split / 2 >= 9 * pairs && draws / 2 < pairs)
        return short_text("%" PRId64 " of %" PRId64
                          " pairs were split evenly: the boards decided these "
                          "games, not the players. Try other -openings or -rules.",
                          split / 2, pairs);
    return (ShortText){""};
}

void tally_add_cells(TextTable *table, const Tally *tally) {
    const int64_t counts[] = {tally_games(tally), tally->wins, tally->losses, tally->draws};
    for (size_t i = 0; i < COUNT(counts); i++)
        text_table_add(table, "%" PRId64, counts[i]);
}

static bool is_rated(const Row *rows, int count) {
    for (const Row *row = rows; row < rows + count; row++)
        if (tally_games(&row->total) >= GAMES_FOR_ELO)
            return true;
    return false;
}

static TextTable ranking_table(const Row *rows, int count) {
    bool rated = is_rated(rows, count);
    TextTable table = {0};
    text_table_add_columns(&table, "Rank|Name|Games|Wins|Losses|Draws|Score");
    text_table_add_columns(&table, rated ? "Elo|+/-|Forfeits|Points" : "Forfeits|Points");
    for (const Row *row = rows; row < rows + count; row++) {
        text_table_add(&table, "%d", row->rank);
        text_table_add(&table, "%s", row->name);
        tally_add_cells(&table, &row->total);
        text_table_add(&table, "%s%%", figure(100 * row->estimate.score, 1).text);
        if (rated) {
            text_table_add(&table, "%s", figure(row->estimate.elo, 1).text);
            text_table_add(&table, "%s", error_figure(&row->estimate).text);
        }
        text_table_add(&table, "%" PRId64, tally_forfeits(&row->total));
        text_table_add_number(&table, tally_points(&row->total), 1);
    }
    return table;
}

static bool is_sparse(const Standings *standings) {
    size_t count = standings->names.count, encounters = 0;
    for (size_t i = 0; i < count * count; i++)
        encounters += standings->profiles[i / count].against[i % count] != NULL;
    return count > LARGEST_SPARSE_GRID && encounters < count * count / 2;
}

// The opponents that a player has met, by their row's number.
static char *opponent_list(const Standings *standings, const Row *rows, int player) {
    TextBuilder builder;
    FILE *out = text_begin(&builder);
    for (size_t b = 0; b < standings->names.count; b++) {
        const Tally *tally = standings->profiles[player].against[rows[b].player];
        if (tally)
            fprintf(out, "%s%zu: %" PRId64 "-%" PRId64 "-%" PRId64, ftell(out) ? ", " : "", b + 1,
                    tally->wins, tally->losses, tally->draws);
    }
    return text_end(&builder);
}

TextTable standings_crosstable(const Standings *standings, const Row *rows) {
    bool as_lists = is_sparse(standings);
    TextTable table = {0};
    text_table_add_columns(&table, as_lists ? "||Opponents" : "|");
    for (size_t a = 0; a < standings->names.count; a++) {
        text_table_add(&table, "%zu", a + 1);
        text_table_add(&table, "%s", rows[a].name);
        if (as_lists) {
            words_adopt(&table.cells, opponent_list(standings, rows, rows[a].player));
            continue;
        }
        words_adopt(&table.headings, text_format("%zu", a + 1));
        for (size_t b = 0; b < standings->names.count; b++) {
            const Tally *tally = standings_against(standings, rows[a].player, rows[b].player);
            text_table_add(&table, tally_games(tally) ? "%" PRId64 "-%" PRId64 "-%" PRId64 : ".",
                           tally->wins, tally->losses, tally->draws);
        }
    }
    return table;
}

static int64_t lost_by_both(const Standings *standings, int a, int b) {
    return standings_against(standings, a, b)->losses - standings_against(standings, b, a)->wins;
}

void standings_write_score_line(FILE *out, const Standings *standings, int a, int b) {
    const Tally *tally = standings_against(standings, a, b);
    int64_t both = lost_by_both(standings, a, b);
    print_line(
        out, "Score of %s vs %s: %" PRId64 " - %" PRId64 " - %" PRId64 " [%.3f] %" PRId64 "%s",
        standings->names.at[a], standings->names.at[b], tally->wins, tally->losses, tally->draws,
        tally_points(tally) / (double)max64(tally_games(tally), 1), tally_games(tally),
        both > 0 ? short_text(" (%" PRId64 " lost by both)", both).text : "");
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

void standings_write_elo(FILE *out, const Standings *standings) {
    if (lost_by_both(standings, 0, 1) > 0)
        return; // the first player's losses are then no measure of the second
    const int64_t *pairs = standings_against(standings, 0, 1)->pairs;
    Estimate estimate = tally_estimate(standings_against(standings, 0, 1));
    fprintf(out, "Elo: %s +/- %s, LOS: %s%%\n", figure(estimate.elo, 2).text,
            figure(estimate.error, 2).text, figure(100 * estimate.los, 2).text);
    if (isinf(estimate.low) != isinf(estimate.high))
        fprintf(out, "Elo is at %s %.2f, with 95%% confidence\n",
                isinf(estimate.high) ? "least" : "most",
                isinf(estimate.high) ? estimate.low : estimate.high);
    fprintf(out, "Ptnml(0-2): [%" PRId64 ", %" PRId64 ", %" PRId64 ", %" PRId64 ", %" PRId64 "]\n",
            pairs[0], pairs[1], pairs[2], pairs[3], pairs[4]);
}

static void write_faults(FILE *out, const Row *rows, const Row *end) {
    for (const Row *row = rows; row < end; row++)
        if (!row->failure && tally_forfeits(&row->total) > 0)
            print_line(out, "%s forfeited: %s", row->name, forfeits_figure(&row->total).text);
    for (const Row *row = rows; row < end; row++) {
        if (row->failure && (row == rows || !row[-1].failure))
            fputs("\nThese failed their trial, and rank last:\n", out);
        if (row->failure)
            print_line(out, "%s did not load or play: it %s", row->name, row->failure);
    }
}

// How the winner of some games won them, from the loser's tally.
static void write_wins(FILE *out, const Row *winner, const Row *loser) {
    static const char *const HOW[REASON_COUNT] = {[REASON_RULES] = "on the board",
                                                  [REASON_TIME] = "because %s ran out of time",
                                                  [REASON_ILLEGAL] =
                                                      "because %s made an illegal move",
                                                  [REASON_CRASH] = "because %s crashed",
                                                  [REASON_MEMORY] = "because %s ran out of memory",
                                                  [REASON_RESIGN] = "because %s resigned",
                                                  [REASON_MAXMOVES] = "at the limit of moves",
                                                  [REASON_ADJUDICATION] = "by adjudication",
                                                  [REASON_CREDITED] = "without playing"};
    for (Reason reason = 0; reason < REASON_COUNT; reason++) {
        int64_t games = loser->total.faults[reason];
        char *how = text_format(HOW[reason], loser->name);
        if (games > 0)
            print_line(out, "  %s won %" PRId64 " game%s %s.", winner->name, games,
                       games == 1 ? "" : "s", how);
        free(how);
    }
}

static void write_short_match(FILE *out, const Standings *standings, const Row rows[2]) {
    double points[] = {tally_points(&rows[0].total), tally_points(&rows[1].total)};
    if (points[0] > points[1])
        print_line(out, "%s wins the match, by %g to %g.", rows[0].name, points[0], points[1]);
    else if (points[0] == points[1] && standings->games > 0)
        print_line(out, "The match is level, at %g to %g.", points[0], points[1]);
    for (int i = 0; i < 2 && lost_by_both(standings, 0, 1) == 0; i++)
        write_wins(out, &rows[i], &rows[!i]);
    print_line(out, "Elo is given from %d games: fewer cannot measure a difference in strength.",
               GAMES_FOR_ELO);
}

void standings_write_text(FILE *out, const Standings *standings) {
    Row *rows = standings_rows(standings);
    TextTable table = standings_crosstable(standings, rows);
    standings_write_table(out, standings, MOST_PLAYERS);
    bool is_short_match = standings->names.count == 2 && !is_rated(rows, 2);
    if (!is_short_match) {
        fputs("\nCrosstable (wins-losses-draws of the row's player)\n", out);
        text_table_write_text(out, &table);
    }
    if (standings->names.count == 2) {
        fputc('\n', out);
        standings_write_score_line(out, standings, 0, 1);
        if (is_short_match)
            write_short_match(out, standings, rows);
        else
            standings_write_elo(out, standings);
    }
    if (*standings_split_note(standings).text)
        print_line(out, "%s", standings_split_note(standings).text);
    write_faults(out, rows, rows + standings->names.count);
    text_table_free(&table);
    free(rows);
}
