// An entrant's page in the HTML report: its results, move times, forfeits and games.
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "adapters/core/arena/report/report.h"
#include "adapters/core/arena/stats/standings_write.h"
#include "adapters/core/io/text/escape.h"

// A long match would otherwise make a page too large to open.
enum { MOST_LISTED = 500 };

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

static OwnGames games_of(const Report *report, const Division *division, const char *name) {
    OwnGames games = {0};
    for (size_t i = 0; i < division->game_count; i++) {
        const Record *record = &report->records.at[division->games[i]];
        int side = !text_equal(record->names[0], name);
        if (text_equal(record->names[side], name))
            ARRAY_PUSH(games.at, games.count) =
                (OwnGame){record, &report->details[division->games[i]], side};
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

static MoveTimes sum_move_times(OwnGames games) {
    MoveTimes sum = {0};
    for (size_t i = 0; i < games.count; i++) {
        const OwnGame *game = &games.at[i];
        const MoveTimes *times = &game->details->times[game->side];
        sum.moves += times->moves;
        sum.total_ms += times->total_ms;
        sum.longest_ms = fmax(sum.longest_ms, times->longest_ms);
        for (int band = 0; band < TIME_BANDS; band++)
            sum.bands[band] += times->bands[band];
    }
    return sum;
}

static void write_move_times(FILE *out, OwnGames games) {
    MoveTimes times = sum_move_times(games);
    fputs("<h2>Move times</h2>\n", out);
    if (times.moves == 0) {
        fputs("<p>The records have none.</p>\n", out);
        return;
    }
    fprintf(out, "<p>%" PRId64 " moves took %.1f ms on average, and the slowest %.1f ms.</p>\n",
            times.moves, times.total_ms / (double)times.moves, times.longest_ms);
    TextTable table = {0};
    text_table_add_columns(&table, "Under 1 ms|To 10 ms|To 100 ms|To 1 s|Longer");
    for (int band = 0; band < TIME_BANDS; band++)
        text_table_add(&table, "%" PRId64, times.bands[band]);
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

void report_write_entrant(FILE *out, const Report *report, const Division *division,
                          const Row *row) {
    write_results(out, division, row);
    if (row->failure)
        return;
    OwnGames games = games_of(report, division, row->name);
    write_move_times(out, games);
    write_list(out, games, true);
    write_list(out, games, false);
    free(games.at);
}
