#include "adapters/commands/match/settings.h"

#include <stdlib.h>

#include "adapters/core/arena/report/report.h"
#include "adapters/core/cli/shell.h"
#include "adapters/core/io/files/output_file.h"
#include "adapters/core/io/text/print.h"

enum { SPRT_ROUNDS = 500000 };

// `-games N` is N games for each pairing in each round: so many pairs, or single games if N is odd.
static void settle_schedule(MatchSettings *settings) {
    Schedule *schedule = &settings->schedule;
    schedule->players = settings->roster.count;
    settings->games += settings->repeats_single_game && settings->games == 1;
    schedule->single = settings->games % 2;
    if (schedule->rounds == 0)
        schedule->rounds = settings->has_sprt && settings->games <= 2 ? SPRT_ROUNDS : 1;
    schedule->rounds *= settings->games / schedule_games(schedule);
    if (schedule->repeats == schedule_games(schedule))
        schedule->repeats = 0;
    settings->sprt.by_games |=
        !schedule_is_paired(schedule) || settings->sprt.model == MODEL_BAYESIAN;
    if (settings->ranking < 0)
        settings->ranking = schedule->format == SWISS ? RANK_BY_BUCHHOLZ : RANK_BY_POINTS;
}

static size_t cpus_of(const Player *player) {
    const char *option = pairs_get(&player->options, "Threads");
    int64_t threads = 1;
    if (option)
        parse_integer(option, "Threads", 1, 4096, &threads, &(Error){0});
    return (size_t)threads * (player->ponders ? 2 : 1); // while it ponders, its opponent thinks too
}

static void settle_players(MatchSettings *settings) {
    Affinity *affinity = &settings->affinity;
    for (int i = 0; i < settings->roster.count; i++) {
        Player *player = &settings->roster.players[i];
        if (settings->starttime > 0)
            player->tc.starttime = settings->starttime;
        if (cpus_of(player) > affinity->per_game)
            affinity->per_game = cpus_of(player);
        if (player->ponders && !SEAT_KINDS[player->proto].kind->ponder)
            print_warning("%s cannot ponder: proto=%s has no such command", player->name,
                          SEAT_KINDS[player->proto].name);
    }
    if (affinity->count > 0 && affinity->count < affinity->per_game * (size_t)settings->concurrency)
        print_warning("use-affinity: the games need %zu CPUs, and must share %zu",
                      affinity->per_game * (size_t)settings->concurrency, affinity->count);
}

static void warn_of_idle_flags(const MatchSettings *settings) {
    const struct {
        const char *name, *needs;
        bool is_met;
    } flags[] = {{"event", "-pgnout", settings->exports.pgn.path},
                 {"site", "-pgnout", settings->exports.pgn.path},
                 {"maxsize", "-entrants", settings->roster.entrants},
                 {"openings order", "file=F", settings->openings.file},
                 {"openings format", "file=F", settings->openings.file},
                 {"report penta", "-sprt", settings->has_sprt},
                 {"autosaveinterval", "-out, which saves every game", settings->out.path}};
    for (size_t i = 0; i < COUNT(flags); i++)
        if (!flags[i].is_met && pairs_get(&settings->line.given, flags[i].name))
            print_warning("%s has no effect without %s", flags[i].name, flags[i].needs);
}

static void settle(MatchSettings *settings) {
    settings->openings.game = settings->game;
    if (!settings->openings.referee)
        settings->openings.referee = engine_of_game(settings->game, &settings->line.texts);
    if (settings->concurrency <= 0)
        settings->concurrency = clamp(cpus_available() + (int)settings->concurrency, 1, 256);
    if (settings->max_moves == 0)
        settings->max_moves = MOST_MOVES;
    settings->exports.pgn.append |= settings->out.resume;
    settings->exports.epd.append |= settings->out.resume;
    warn_of_idle_flags(settings);
    settle_schedule(settings);
    settle_players(settings);
}

static bool check(const MatchSettings *settings, Error *error) {
    const Schedule *schedule = &settings->schedule;
    const OpeningSource *openings = &settings->openings;
    const char *out = settings->out.path;
    if (settings->variant && !text_same_name(settings->variant, settings->game))
        return fail(error, "variant: '%.60s' is not %s; other variants exist only in chess",
                    settings->variant, settings->game);
    if (settings->has_sprt && settings->roster.count != 2)
        return fail(error, "sprt compares two engines, not %d", settings->roster.count);
    if (settings->has_sprt && settings->sprt.elo0 >= settings->sprt.elo1)
        return fail(error, "sprt needs elo0 below elo1");
    if (schedule->format == SWISS && schedule->shards > 1)
        return fail(error,
                    "a Swiss tournament has no shards: each round needs the last one's results");
    if (schedule->seeds > 1 && schedule->format != GAUNTLET)
        return fail(error, "seeds needs -tournament gauntlet");
    if (!openings->file && (openings->most_plies || openings->skipped))
        return fail(error,
                    "openings: plies and start need file=F; for random moves give random=PLIES");
    if ((settings->html || settings->gradebook) && (!out || is_stream(out)))
        return fail(error, "html and gradebook are made from the record file: give -out FILE");
    return true;
}

static bool check_files(const MatchSettings *settings, Error *error) {
    Words records = {(char **)&settings->out.path, 1};
    return output_reserve(settings->openings.file, &(Purpose){"the openings"}, error) &&
           record_file_check(&settings->out, error) &&
           report_check_output(records, FORM_HTML, settings->ranking, settings->html, error) &&
           report_check_output(records, FORM_GRADEBOOK, settings->ranking, settings->gradebook,
                               error);
}

bool match_settings_read(MatchSettings *settings, Words arguments, Error *error) {
    *settings = (MatchSettings){.openings = {.rules = &settings->rules, .seed = 1},
                                .schedule = {.shards = 1},
                                .sprt = {0, 5, 0.05, 0.05},
                                .concurrency = 1,
                                .max_moves = DEFAULT_MAX_MOVES,
                                .ranking = -1,
                                .games = 2,
                                .score_interval = 1};
    if (!match_read_flags(settings, arguments, error))
        return false;
    settings->game = settings->game ? settings->game : settings->variant;
    if (!command_line_game(&settings->line, &settings->game, error) ||
        !roster_build(&settings->roster, settings->game, &settings->line.options, 2, error))
        return false;
    settle(settings);
    return check(settings, error) && check_files(settings, error);
}

void match_settings_free(MatchSettings *settings) {
    roster_free(&settings->roster);
    pairs_clear(&settings->rules);
    free(settings->affinity.cpus);
    free(settings->exports.event);
    free(settings->exports.site);
    command_line_free(&settings->line);
}
