// `plywood match`: a tournament with records, standings and a stopping rule.

#include "adapters/arena/match_settings.h"
#include "adapters/arena/progress.h"
#include "adapters/arena/standings_write.h"
#include "adapters/arena/trial.h"
#include "adapters/cli/commands.h"

// Replays show up early, and remembering every game would take ever more memory.
enum { GAMES_REMEMBERED = 2000 };

typedef struct {
    MatchSettings settings;
    Tournament tournament;
    Standings standings;
    Progress progress;
    char id[17], shard[48], sprt_line[100];
    const char *decision; // of the SPRT
    KeyMap plays;
    int64_t replays;
} Match;

static void update_sprt(Match *match) {
    const Sprt *sprt = &match->settings.sprt;
    Sample pairs = tally_pairs(&match->standings.against[0][1]);
    double llr = sprt_llr(sprt, &pairs), low = sprt_lower_bound(sprt),
           high = sprt_upper_bound(sprt);
    snprintf(match->sprt_line, sizeof match->sprt_line, "LLR: %.2f (%.2f, %.2f) [%.2f, %.2f]", llr,
             low, high, sprt->elo0, sprt->elo1);
    // A shard sees only part of the evidence, so it plays its whole slice.
    if ((llr <= low || llr >= high) && match->settings.schedule.shards == 1) {
        match->decision = llr >= high ? "H1 was accepted" : "H0 was accepted";
        match->tournament.closing = true;
    }
}

static bool count_record(Match *match, const Record *record, Error *error) {
    if (!standings_add(&match->standings, record, error))
        return false;
    if (match->settings.has_sprt && !match->decision)
        update_sprt(match);
    return true;
}

static bool on_old_record(void *context, const Record *record, Error *error) {
    Match *match = context;
    if (!text_equal(record->match, match->id))
        return fail(error, "cannot resume: this game was played with other settings");
    if (*record->shard && *match->shard && !text_equal(record->shard, match->shard))
        return fail(error, "cannot resume: this game belongs to shard %s", record->shard);
    if (record->result == RESULT_NONE ||
        !schedule_includes(&match->settings.schedule, record->index) ||
        !keymap_add(&match->tournament.played, (uint64_t)record->index, 0))
        return true;
    return count_record(match, record, error);
}

static void watch_for_replay(Match *match, const Record *record) {
    uint64_t play = record_play_hash(record);
    if (!keymap_has(&match->plays, play)) {
        if (match->plays.count < GAMES_REMEMBERED)
            keymap_add(&match->plays, play, 0);
    } else if (match->replays++ == 0) {
        progress_erase(&match->progress);
        fflush(stdout);
        fprintf(stderr,
                "warning: game %lld repeats an earlier one move for move. Deterministic engines "
                "replay the same game, which the statistics count as new: vary it with -openings\n",
                (long long)record->index + 1);
    }
}

static bool on_record(void *context, const Record *record, const Game *game, Error *error) {
    Match *match = context;
    if (!record_file_append(&match->settings.out, record->json, error) ||
        !count_record(match, record, error))
        return false;
    if (game && (record->reason == REASON_RULES || record->reason == REASON_MAXMOVES))
        watch_for_replay(match, record);
    progress_game(&match->progress, record);
    return true;
}

static void set_up_tournament(Match *match, Openings *openings) {
    const MatchSettings *settings = &match->settings;
    const Schedule *schedule = &settings->schedule;
    match_identify(settings, openings, match->id);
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
                     .extra = json_pack("{ss}", "ranking", RANKING_NAMES[settings->ranking]),
                     .context = match,
                     .on_record = on_record};
    if (schedule->shards > 1) {
        snprintf(match->shard, sizeof match->shard, "%lld/%lld", (long long)schedule->shard + 1,
                 (long long)schedule->shards);
        json_object_set_new(match->tournament.extra, "shard", json_string(match->shard));
    }
    match->standings.ranking = (Ranking)settings->ranking;
    for (int i = 0; i < schedule->players; i++) {
        match->tournament.entrants[i].player = &settings->roster.players[i];
        standings_enter(&match->standings, settings->roster.players[i].name);
    }
}

static void write_summary(Match *match) {
    progress_erase(&match->progress);
    putchar('\n');
    standings_write_text(stdout, &match->standings);
    if (match->settings.has_sprt)
        printf("%s\nSPRT: %s\n", match->sprt_line, match->decision ? match->decision : "undecided");
    for (int i = 0; i < match->settings.roster.count; i++) {
        const Entrant *entrant = &match->tournament.entrants[i];
        if (entrant->barred)
            printf("%s did not load: it %s\n", entrant->player->name, entrant->fault.detail.text);
    }
    if (match->replays > 0)
        printf("%lld games repeated an earlier one\n", (long long)match->replays);
}

// An engine that does not start is a mistake in the command. A submission just forfeits.
static bool try_entrants(const Match *match, Error *error) {
    Tournament engines = match->tournament, submissions = match->tournament;
    submissions.schedule.players = match->settings.roster.submitted;
    engines.schedule.players -= submissions.schedule.players;
    submissions.entrants += engines.schedule.players;
    return tournament_try_entrants(&engines, false, error) &&
           tournament_try_entrants(&submissions, true, error);
}

static bool play(Match *match, Error *error) {
    Openings *openings = openings_open(&match->settings.openings, error);
    if (!openings)
        return false;
    set_up_tournament(match, openings);
    if (!openings_get(openings, 0, error) || !try_entrants(match, error) ||
        !record_file_open(&match->settings.out, on_old_record, match, error))
        return false;
    match->progress = progress_start(
        &match->standings, schedule_shard_size(&match->settings.schedule), match->sprt_line);
    bool finished = tournament_play(&match->tournament, error);
    write_summary(match);
    if (!finished && match->settings.out.path)
        error_set(error, "%s; add -resume to play the rest", error->text);
    return finished;
}

static int match_command(Words arguments) {
    Match match = {0};
    Error error;
    int status = STATUS_OK;
    if (!match_settings_read(&match.settings, arguments, &error))
        status = complain(&match.settings.line, &error, STATUS_USAGE);
    else if (!play(&match, &error))
        status = complain(&match.settings.line, &error, STATUS_FAILED);
    record_file_close(&match.settings.out);
    tournament_free(&match.tournament);
    standings_free(&match.standings);
    keymap_clear(&match.plays);
    match_settings_free(&match.settings);
    return status;
}

SUBCOMMAND(match_command, "match", NULL, "GAME", "play a match or a tournament between engines")
