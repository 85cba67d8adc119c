// `plywood match`: a tournament with records, standings and a stopping rule.

#include <inttypes.h>

#include "adapters/commands/match/settings.h"
#include "adapters/commands/match/warnings.h"
#include "adapters/core/arena/entrants/trial.h"
#include "adapters/core/arena/progress.h"
#include "adapters/core/arena/report/report.h"
#include "adapters/core/arena/schedule/resume.h"
#include "adapters/core/arena/stats/standings_write.h"
#include "adapters/core/cli/commands.h"
#include "adapters/core/io/text/print.h"

typedef struct {
    MatchSettings settings;
    Tournament tournament;
    Standings standings;
    Swiss swiss;
    SprtState test;
    Progress progress;
    Warnings warnings;
    RecordList old; // what the record file held at the start
    char id[17], shard[48];
    bool stop_requested;
} Match;

// A shard sees only part of the evidence, so it plays its whole slice whatever the SPRT says.
static bool count_record(void *context, const Record *record, Error *error) {
    Match *match = context;
    if (!standings_add(&match->standings, record, error))
        return false;
    if (match->settings.has_sprt)
        sprt_update(&match->test, standings_against(&match->standings, 0, 1), !*match->shard);
    match->tournament.closing |= match->test.verdict != NULL;
    return true;
}

static void warn(Match *match, const char *warning) {
    progress_erase(&match->progress);
    fflush(stdout);
    print_warning("%s", warning);
}

// Without a record file, a match whose output is lost would be played for nothing.
static bool may_go_on(const Match *match, const Record *record, Error *error) {
    if (match->settings.strict && is_forfeit(record->reason))
        return fail(error, "strict: %s", record->detail);
    return !ferror(stdout) || match->settings.out.path || fail_on_file(error, "standard output");
}

static bool on_record(void *context, const Record *record, const GameLoop *game, Error *error) {
    Match *match = context;
    const char *fen = game ? referee_situation(game->referee)->fen : NULL;
    if (!record_file_append(&match->settings.out, record->json, error) ||
        !count_record(match, record, error) ||
        !exports_add(&match->settings.exports, record, fen, error))
        return false;
    Error warning;
    if (game && warnings_check_replay(&match->warnings, record, &warning))
        warn(match, warning.text);
    if (game && warnings_check_load(&match->warnings, game, &warning))
        warn(match, warning.text);
    progress_game(&match->progress, record);
    return may_go_on(match, record, error);
}

static void on_stop_request(void *context) {
    Match *match = context;
    match->tournament.closing = match->stop_requested = true;
    warn(match, "stopping when the pairs of games in progress have ended; Ctrl-C stops at once");
}

// The keys that every record of the match has.
static json_t *describe_match(const Match *match) {
    const MatchSettings *settings = &match->settings;
    json_t *keys = json_pack("{ss}", "ranking", RANKING_NAMES[settings->ranking]);
    if (*match->shard)
        json_object_set_new(keys, "shard", json_string(match->shard));
    if (!schedule_is_paired(&settings->schedule))
        json_object_set_new(keys, "paired", json_false());
    if (settings->has_sprt)
        json_object_set_new(keys, "sprt",
                            sprt_to_json(&settings->sprt, settings->roster.players[0].name));
    else
        json_object_set_new(keys, "total", json_integer(schedule_size(&settings->schedule)));
    return keys;
}

static void enter_players(Match *match) {
    const Roster *roster = &match->settings.roster;
    match->standings.ranking = (Ranking)match->settings.ranking;
    for (int i = 0; i < roster->count; i++) {
        Entrant *entrant = &match->tournament.entrants[i];
        entrant->player = &roster->players[i];
        standings_enter(&match->standings, entrant->player->name);
    }
}

static void set_up_tournament(Match *match, Openings *openings) {
    const MatchSettings *settings = &match->settings;
    const Schedule *schedule = &settings->schedule;
    if (schedule->shards > 1)
        snprintf(match->shard, sizeof match->shard, "%lld/%lld", (long long)schedule->shard + 1,
                 (long long)schedule->shards);
    match->swiss = (Swiss){&match->standings, settings->openings.seed};
    match->test = (SprtState){settings->sprt};
    match->tournament =
        (Tournament){.game = settings->game,
                     .referee = settings->openings.referee,
                     .id = match->id,
                     .rules = &settings->rules,
                     .entrants = allocate((size_t)schedule->players, sizeof(Entrant)),
                     .schedule = *schedule,
                     .openings = openings,
                     .concurrency = settings->concurrency,
                     .max_moves = settings->max_moves,
                     .seed = settings->openings.seed,
                     .extra = describe_match(match),
                     .swiss = schedule->format == SWISS ? &match->swiss : NULL,
                     .adjudication = settings->adjudication,
                     .affinity = settings->affinity,
                     .wait_ms = settings->wait_ms,
                     .context = match,
                     .on_record = on_record};
    enter_players(match);
    snprintf(match->id, sizeof match->id, "%016" PRIx64,
             match_describe(settings, &match->tournament));
}

static bool on_old_record(void *context, const Record *record, Error *error) {
    Match *match = context;
    if (*record->shard && *match->shard && !text_equal(record->shard, match->shard))
        return fail(error, "cannot resume: this game belongs to shard %s", record->shard);
    return resume_keep(&match->tournament, &match->old, record, error);
}

static bool open_records(Match *match, Error *error) {
    MatchSettings *settings = &match->settings;
    if (!record_file_open(&settings->out, on_old_record, match, error))
        return false;
    if (!resume_tournament(&match->tournament, &match->old, count_record, match, error))
        return fail(error, "%s: cannot resume: %s", settings->out.path, error->text);
    if (match->old.count > 0)
        print_line(stdout, "Resuming %s: %lld of its %zu games stand", settings->out.path,
                   (long long)match->standings.games, match->old.count);
    return true;
}

static void write_summary(Match *match) {
    progress_erase(&match->progress);
    putchar('\n');
    standings_write_text(stdout, &match->standings);
    if (match->settings.has_sprt)
        printf("%s\nSPRT: %s\n", match->test.line, sprt_verdict(&match->test));
    warnings_write_summary(&match->warnings);
    if (match->stop_requested)
        printf("Stopped on request%s\n",
               match->settings.out.path ? "; add -resume to play the rest" : "");
}

static bool write_reports(const MatchSettings *settings, Error *error) {
    Words paths = {(char **)&settings->out.path, 1};
    return (!settings->html ||
            report_files(paths, FORM_HTML, settings->ranking, settings->html, error)) &&
           (!settings->gradebook ||
            report_files(paths, FORM_GRADEBOOK, settings->ranking, settings->gradebook, error));
}

// An engine that does not start is a mistake in the command. A submission just forfeits.
static bool try_entrants(const Match *match, Error *error) {
    Tournament engines = match->tournament, submissions = match->tournament;
    submissions.schedule.players = match->settings.roster.submitted;
    engines.schedule.players -= submissions.schedule.players;
    submissions.entrants += engines.schedule.players;
    return tournament_try_entrants(&engines, TRIAL_OF_ENGINES, error) &&
           tournament_try_entrants(&submissions, TRIAL_OF_CLASS, error);
}

static bool prepare(Match *match, Error *error) {
    MatchSettings *settings = &match->settings;
    if (!roster_share_rules(&settings->roster, settings->openings.referee, &settings->rules, error))
        return false;
    Openings *openings = openings_open(&settings->openings, error);
    if (!openings)
        return false;
    set_up_tournament(match, openings);
    if (!openings_get(openings, 0, error) || !try_entrants(match, error))
        return false;
    for (int i = 0; i < settings->roster.count; i++) {
        const Entrant *entrant = &match->tournament.entrants[i];
        standings_describe(&match->standings, i, "",
                           entrant->barred ? entrant->fault.detail.text : "");
    }
    return exports_open(&settings->exports, error) && open_records(match, error);
}

static bool play(Match *match, Error *error) {
    const MatchSettings *settings = &match->settings;
    match->progress = progress_start(&match->standings, schedule_shard_size(&settings->schedule),
                                     match->test.line);
    match->progress.score_interval = settings->score_interval;
    match->progress.rating_interval = settings->rating_interval;
    loop_on_stop_request(on_stop_request, match);
    bool finished = tournament_play(&match->tournament, error);
    loop_on_stop_request(NULL, NULL);
    write_summary(match);
    if (!finished && settings->out.path)
        error_set(error, "%s; add -resume to play the rest", error->text);
    return finished && write_reports(settings, error);
}

static int match_command(Words arguments) {
    Match match = {0};
    Error error;
    bool valid = match_settings_read(&match.settings, arguments, &error);
    int status = command_status(&match.settings.line, valid,
                                valid && prepare(&match, &error) && play(&match, &error), &error);
    record_file_close(&match.settings.out);
    tournament_free(&match.tournament);
    standings_free(&match.standings);
    swiss_free(&match.swiss);
    keymap_clear(&match.warnings.plays);
    record_list_free(&match.old);
    exports_close(&match.settings.exports);
    match_settings_free(&match.settings);
    return status;
}

SUBCOMMAND(match_command, "match", NULL, "GAME", "play a match or a tournament between engines")
