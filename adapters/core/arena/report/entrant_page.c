// An entrant's page in the HTML report: its results, move times, forfeits and games.
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "adapters/core/arena/report/report.h"
#include "adapters/core/arena/stats/standings_write.h"
#include "adapters/core/io/text/escape.h"

// A long match would otherwise make a page too large to open.
enum { MOST_LISTED = 500 };

enum { TIME_BANDS = 5 }; // under 1 ms, under 10 ms, and so on; the last has no end

// A game as one of its players saw it.
typedef struct {
    const Record *record;
    const GameDetails *details;
    int side;
} OwnGame;

typedef struct {
    OwnGame *at;
    size_t count;
} OwnGames;

static OwnGames games_of(const Report *report, size_t division, const char *name) {
    OwnGames games = {0};
    for (size_t i = 0; i < report->records.count; i++) {
        OwnGame game = {&report->records.at[i], &report->details[i]};
        game.side = !text_equal(game.record->names[0], name);
        if (game.details->counts && report->matches[game.details->match].division == division &&
            text_equal(game.record->names[game.side], name))
            ARRAY_PUSH(games.at, games.count) = game;
    }
    return games;
}

static void write_results(FILE *out, const Division *division, const Row *row) {
    const Standings *standings = &division->standings;
    const Tally *total = &row->total;
    write_markup_element(out, "h1", row->student ? "%s (%s)" : "%s", row->name, row->student);
    write_markup_element(out, "p", "Rank %d of %zu in %s, with %.1f points from %" PRId64 " games.",
                         row->rank, standings->names.count, division->title, tally_points(total),
                         tally_games(total));
    if (row->failure)
        write_markup_element(out, "p", "It failed its trial, and so played no game: it %s",
                             row->failure);
    TextTable table = {0};
    text_table_add_columns(&table, "Opponent|Wins|Losses|Draws");
    for (size_t other = 0; other < standings->names.count; other++) {
        const Tally *tally = standings_against(standings, row->player, (int)other);
        const int64_t counts[] = {tally->wins, tally->losses, tally->draws};
        if (tally_games(tally) == 0)
            continue;
        text_table_add(&table, "%s", standings->names.at[other]);
        for (size_t i = 0; i < COUNT(counts); i++)
            text_table_add(&table, "%" PRId64, counts[i]);
    }
    fputs("<h2>Results</h2>\n", out);
    text_table_write_html(out, &table, NULL);
    text_table_free(&table);
}

static void write_move_times(FILE *out, OwnGames games) {
    int64_t moves = 0, bands[TIME_BANDS] = {0};
    double total_ms = 0, longest_ms = 0;
    for (const OwnGame *game = games.at; game != games.at + games.count; game++)
        for (size_t i = 0; i < game->details->time_counts[game->side]; i++, moves++) {
            double ms = game->details->times[game->side][i];
            total_ms += ms;
            longest_ms = fmax(longest_ms, ms);
            bands[ms < 1 ? 0 : (int)fmin(1 + log10(ms), TIME_BANDS - 1)]++;
        }
    fputs("<h2>Move times</h2>\n", out);
    if (moves == 0) {
        fputs("<p>The records have none.</p>\n", out);
        return;
    }
    fprintf(out, "<p>%" PRId64 " moves took %.1f ms on average, and the slowest %.1f ms.</p>\n",
            moves, total_ms / (double)moves, longest_ms);
    TextTable table = {0};
    text_table_add_columns(&table, "Under 1 ms|To 10 ms|To 100 ms|To 1 s|Longer");
    for (int band = 0; band < TIME_BANDS; band++)
        text_table_add(&table, "%" PRId64, bands[band]);
    text_table_write_html(out, &table, NULL);
    text_table_free(&table);
}

// A command that an engine takes, so the game can be tried again.
static void write_position(FILE *out, const GameDetails *details) {
    write_markup_element(out, "pre", "position fen %s%s%s", details->start,
                         *details->moves ? " moves " : "", details->moves);
}

static void write_forfeit(FILE *out, const OwnGame *game) {
    const Record *record = game->record;
    const json_t *errors = json_object_get(game->details->forfeit, "stderr");
    const char *fen = json_string_value(json_object_get(game->details->forfeit, "position"));
    write_markup_element(out, "h3", "Game %" PRId64 " against %s: %s", record->index + 1,
                         record->names[!game->side], REASON_NAMES[record->reason]);
    write_markup_element(out, "p", "%s", record->detail);
    for (size_t i = 0; i < json_array_size(errors); i++) {
        const char *line = json_string_value(json_array_get(errors, i));
        fputs(i ? "\n" : "<pre>", out);
        write_markup_text(out, line ? line : "");
    }
    fputs(json_array_size(errors) ? "</pre>\n" : "", out);
    if (fen)
        write_markup_element(out, "p", "The position was %s, reached by:", fen);
    write_position(out, game->details);
}

static bool is_own_forfeit(const OwnGame *game) {
    return is_forfeit(game->record->reason) && record_half_points(game->record, game->side) == 0;
}

static void write_game(FILE *out, const OwnGame *game) {
    static const char *const OUTCOMES[] = {"lost to", "drew with", "beat"};
    const Record *record = game->record;
    fputs("<details>", out);
    write_markup_element(out, "summary", "Game %" PRId64 ": %s %s, as p%d (%s)", record->index + 1,
                         OUTCOMES[record_half_points(record, game->side)],
                         record->names[!game->side], game->side + 1, REASON_NAMES[record->reason]);
    write_position(out, game->details);
    fputs("</details>\n", out);
}

static void write_list(FILE *out, OwnGames games, bool forfeits) {
    size_t count = 0;
    fprintf(out, "<h2>%s</h2>\n", forfeits ? "Forfeits" : "Games");
    for (size_t i = 0; i < games.count; i++)
        if ((!forfeits || is_own_forfeit(&games.at[i])) && count++ < MOST_LISTED)
            (forfeits ? write_forfeit : write_game)(out, &games.at[i]);
    if (count == 0)
        fputs("<p>None.</p>\n", out);
    if (count > MOST_LISTED)
        fprintf(out, "<p>The record file has %zu more.</p>\n", count - MOST_LISTED);
}

void report_write_entrants(FILE *out, const Report *report, size_t number) {
    const Division *division = &report->divisions[number];
    for (const Row *row = division->rows; row < division->rows_end; row++) {
        fprintf(out, "<section id=\"entrant-%zu-%d\">\n<p><a href=\"#\">All standings</a></p>\n",
                number, row->player);
        write_results(out, division, row);
        if (!row->failure) {
            OwnGames games = games_of(report, number, row->name);
            write_move_times(out, games);
            write_list(out, games, true);
            write_list(out, games, false);
            free(games.at);
        }
        fputs("</section>\n", out);
    }
}
