// Tables whose rows are matches between two players.
#include <math.h>
#include <stdlib.h>

#include "adapters/commands/study/study.h"
#include "adapters/core/arena/stats/standings.h"
#include "adapters/core/arena/tournament.h"
#include "adapters/core/io/terminal/terminal.h"

enum { MOST_MOVES = 200 };

// A sweep of depths stops after a match that took longer than this for each game.
enum { PATIENCE_MS = 1000 };

typedef struct {
    Section *section;
    Standings standings;
    int64_t games;
    bool warned;
} MatchTally;

static bool on_record(void *context, const Record *record, const GameLoop *game, Error *error) {
    (void)game;
    MatchTally *match = context;
    if (*record->detail && !match->warned) {
        status_line_erase();
        section_warn(match->section, record->detail);
        match->warned = true;
    }
    bool ok = standings_add(&match->standings, record, error);
    status_line_show("%.20s against %.20s: %lld of %lld games", match->standings.names.at[0],
                     match->standings.names.at[1], (long long)match->standings.games,
                     (long long)match->games);
    return ok;
}

static bool play_match(Study *study, Section *section, Player players[2], Tally *tally,
                       Error *error) {
    MatchTally match = {.section = section, .games = 2 * study->settings.rounds};
    if (text_equal(players[0].name, players[1].name)) // the standings go by name
        players[1].name = text_equal(players[0].name, "opponent") ? "the opponent" : "opponent";
    Tournament tournament = {
        .game = study->settings.plan->game,
        .referee = study->engine,
        .id = "study",
        .rules = &study->settings.rules,
        .entrants = allocate(2, sizeof(Entrant)),
        .schedule = {.players = 2, .rounds = study->settings.rounds, .shards = 1},
        .openings = study_openings(study, error),
        .concurrency = study->settings.concurrency,
        .max_moves = MOST_MOVES,
        .seed = study->settings.seed,
        .context = &match,
        .on_record = on_record};
    for (int i = 0; i < 2; i++) {
        tournament.entrants[i].player = &players[i];
        standings_enter(&match.standings, players[i].name);
    }
    bool ok = tournament.openings && tournament_play(&tournament, error);
    status_line_erase();
    *tally = *standings_against(&match.standings, 0, 1);
    tournament_free(&tournament);
    standings_free(&match.standings);
    return ok;
}

static void add_limit(TextTable *table, const TimeControl *tc) {
    ShortText list = {""};
    const struct {
        const char *format;
        int64_t value;
    } parts[] = {{"%s, depth %lld", tc->depth},
                 {"%s, %lld ms", tc->movetime},
                 {"%s, %lld nodes", tc->nodes},
                 {"%s, clock %lld ms", tc->clock}};
    for (size_t i = 0; i < COUNT(parts); i++)
        if (parts[i].value != NO_LIMIT)
            list = short_text(parts[i].format, list.text, (long long)parts[i].value);
    text_table_add(table, "%s", *list.text ? list.text + 2 : "");
}

// Gives the player's share of the points, in percent.
static bool add_match(Study *study, Section *section, const Player *player, const Player *opponent,
                      double *percent, Error *error) {
    Tally tally;
    if (!play_match(study, section, (Player[]){*player, *opponent}, &tally, error))
        return false;
    Estimate estimate = tally_estimate(&tally);
    *percent = 100 * estimate.score;
    TextTable *table = &section->table;
    text_table_add(table, "%s", player->name);
    add_limit(table, &player->tc);
    text_table_add(table, "%s", opponent->name);
    const int64_t counts[] = {tally.wins, tally.draws, tally.losses, tally_forfeits(&tally)};
    for (size_t i = 0; i < COUNT(counts); i++)
        text_table_add_number(table, (double)counts[i], 0);
    text_table_add_number(table, *percent, 1);
    text_table_add_number(table, estimate.elo, 0);
    text_table_add_number(table, estimate.error > 0 ? estimate.error : NAN, 0);
    return true;
}

static Chart *begin_section(const Study *study, Section *section, ChartKind kind,
                            const char *x_title) {
    section_say(section,
                "Each match is %lld openings, %d random moves from a start, played from both "
                "sides; a game is drawn after %d moves. Forfeits are the player's losses by a "
                "crash, an illegal move or time. Elo and its 95%% error are blank where the games "
                "cannot bound them.",
                (long long)study->settings.rounds, study->settings.plan->opening_plies, MOST_MOVES);
    text_table_add_columns(&section->table,
                           "Player|Limit|Opponent|Wins|Draws|Losses|Forfeits|Score %|Elo|Error");
    section->charts[0] = (Chart){section->file, x_title, "Score %", kind, SCALE_PERCENT};
    return &section->charts[0];
}

bool study_round_robin(Study *study, Section *section, const Lineup *players, Error *error) {
    Chart *chart = begin_section(study, section, CHART_BARS, "Opponent");
    const Player *end = players->at + players->count;
    bool ok = true;
    for (const Player *player = players->at; ok && player < end; player++)
        for (const Player *opponent = player + 1; ok && opponent < end; opponent++) {
            double percent = NAN;
            ok = add_match(study, section, player, opponent, &percent, error);
            chart_add(chart, player->name, opponent->name, percent);
            chart_add(chart, opponent->name, player->name, 100 - percent);
        }
    return report_add(&study->report, section, ok, error);
}

bool study_gauntlet(Study *study, Section *section, const Lineup *players, const Lineup *opponents,
                    Error *error) {
    Chart *chart = begin_section(study, section, CHART_BARS, "Opponent");
    bool ok = true;
    for (size_t i = 0; ok && i < players->count * opponents->count; i++) {
        const Player *player = &players->at[i / opponents->count];
        const Player *opponent = &opponents->at[i % opponents->count];
        double percent = NAN;
        ok = add_match(study, section, player, opponent, &percent, error);
        chart_add(chart, player->name, opponent->name, percent);
    }
    return report_add(&study->report, section, ok, error);
}

static bool run_sweep(Study *study, Section *section, Player player, const Player *opponent,
                      const Sweep *sweep, Error *error) {
    char *series = text_format("%s against %s", player.name, opponent->name);
    bool ok = true, patient = true;
    for (const int *value = sweep->values; ok && patient && *value; value++) {
        player.tc.depth = sweep->by_time ? NO_LIMIT : *value;
        player.tc.movetime = sweep->by_time ? *value : player.tc.movetime;
        double started = now_ms(), percent = NAN;
        ok = add_match(study, section, &player, opponent, &percent, error);
        chart_add(&section->charts[0], series, short_text("%d", *value).text, percent);
        patient = sweep->by_time || now_ms() - started < PATIENCE_MS *
                                                             fmax(study->settings.scale, 1) * 2 *
                                                             (double)study->settings.rounds;
        if (!patient && value[1]) {
            Error problem;
            error_set(&problem, "%s is too slow to go past depth %d: raise --scale", series,
                      *value);
            section_warn(section, problem.text);
        }
    }
    free(series);
    return ok;
}

bool study_sweep(Study *study, Section *section, const Lineup *lineup, const Lineup *opponents,
                 Sweep sweep, Error *error) {
    begin_section(study, section, CHART_LINES, sweep.by_time ? "Milliseconds a move" : "Depth");
    Lineup players = sweep.by_time ? *lineup : lineup_by_depth(lineup, section);
    bool ok = true;
    for (size_t i = 0; ok && i < players.count * opponents->count; i++)
        ok = run_sweep(study, section, players.at[i / opponents->count],
                       &opponents->at[i % opponents->count], &sweep, error);
    return report_add(&study->report, section, ok, error);
}

// Every depth if they fit; otherwise evenly spread, and ending with the deepest.
static Sweep sweep_of_depths(int64_t deepest) {
    Sweep sweep = {0};
    int64_t count = min64(deepest, COUNT(sweep.values) - 1);
    for (int64_t i = 0; i < count; i++)
        sweep.values[i] = (int)(deepest * (i + 1) / count);
    return sweep;
}

bool study_depths(Study *study, const char *agent, const Lineup *opponents, int64_t deepest,
                  Error *error) {
    const Roster *entrants = &study->settings.entrants;
    bool has_subject = entrants->count == 0; // the table is not worth its time for our agent alone
    for (int i = 0; i < entrants->count; i++)
        has_subject |= takes_depth(&entrants->players[i]);
    if (!has_subject)
        return true;
    Lineup players = lineup_of(&study->catalogue, BUILT_INS({agent}));
    return study_sweep(study, &(Section){"strength-by-depth", "Strength by depth"}, &players,
                       opponents, sweep_of_depths(deepest), error);
}

bool study_heuristics(Study *study, const Lineup *players, Error *error) {
    Section section = {"heuristics", "Each heuristic against the others"};
    section_say(&section, "Plywood's players are the textbook alpha-beta, and are named for their "
                          "heuristic.");
    return study_round_robin(study, &section, players, error);
}
