#include "adapters/commands/host/host.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "adapters/core/arena/entrants/trial.h"
#include "adapters/core/arena/schedule/resume.h"
#include "adapters/core/arena/shared_rules.h"
#include "adapters/core/arena/stats/standings_write.h"
#include "adapters/core/cli/shell.h"

// How long clients get to hang up first. If we closed first, TCP could drop our last lines.
enum { LINGER_MS = 1000 };

bool host_read_settings(Host *host, Words arguments, Error *error) {
    host->line.other_entry = roster_entry;
    host->line.context = &host->roster;
    host->line.rules = &host->rules;
    if (!command_line_read(&host->line, arguments, error) ||
        !words_end(host->line.arguments, error) ||
        !roster_build(&host->roster, host->dialect->game, &host->line.options, 0, error))
        return false;
    if (host->roster.count > MOST_SEATS)
        return fail(error, "a host has at most %d seats", MOST_SEATS);
    if (!host->seats && host->wait_seconds > 0 && !host->out.resume)
        host->seats = MOST_SEATS;
    const char *out = host->out.path;
    if (host->out.resume && (!out || access(out, F_OK) != 0))
        return fail(error,
                    "resume needs the records of the earlier run: give them with --out FILE");
    return record_file_check(&host->out, error) ||
           fail(
               error,
               "cannot write the records to '%s': name a file that does not exist, or add --resume",
               out);
}

static bool on_record(void *context, const Record *record, const GameLoop *game, Error *error) {
    Host *host = context;
    if (!record_file_append(&host->out, record->json, error) ||
        !standings_add(&host->standings, record, error))
        return false;
    progress_game(&host->progress, record);
    if (host->dialect->on_record)
        host->dialect->on_record(host, record, game);
    return true;
}

static bool on_old_record(void *context, const Record *record, Error *error) {
    Host *host = context;
    if (host->dialect->on_old_record)
        host->dialect->on_old_record(host, record);
    return standings_add(&host->standings, record, error);
}

static bool award(void *context, const Fixture *fixture, Award *award) {
    Host *host = context;
    return host_award_for_absence(host, fixture, award) ||
           (host->dialect->award && host->dialect->award(host, fixture, award));
}

// Before anyone is kept waiting.
static bool check_old_settings(const Host *host, Error *error) {
    for (size_t i = 0; i < host->old.count; i++)
        if ((*host->old.at[i].setup && !text_equal(host->old.at[i].setup, host->setup)) ||
            host->old.at[i].round >= host->rounds)
            return fail(error, "cannot resume %s: it was played with other rules or more rounds",
                        host->out.path);
    return true;
}

static bool set_up_tournament(Host *host, Error *error) {
    const HostDialect *dialect = host->dialect;
    const char *referee = engine_of_game(dialect->game, &host->line.texts);
    if (!roster_share_rules(&host->roster, referee, &host->rules, error))
        return false;
    uint64_t id = hash_number((uint64_t)time(NULL), (uint64_t)getpid());
    snprintf(host->id, sizeof host->id, "%016" PRIx64, id);
    snprintf(host->setup, sizeof host->setup, "%016" PRIx64,
             pairs_hash(hash_text(0, host->start ? host->start : ""), &host->rules));
    host->standings.ranking = dialect->ranking;
    host->tournament =
        (Tournament){.game = dialect->game,
                     .referee = referee,
                     .id = host->id,
                     .setup = host->setup,
                     .rules = &host->rules,
                     .entrants = allocate(MOST_SEATS, sizeof(Entrant)),
                     .schedule = {.rounds = host->rounds, .shards = 1},
                     .max_moves = host->max_moves ? host->max_moves : DEFAULT_MAX_MOVES,
                     .seed = 1,
                     .extra = json_pack("{ss}", "ranking", RANKING_NAMES[dialect->ranking]),
                     .context = host,
                     .on_record = on_record,
                     .award = award,
                     .may_start = dialect->may_start,
                     .on_position = dialect->on_position};
    OpeningSource source = {host->tournament.referee, &host->rules, .start = host->start};
    host->tournament.openings = openings_open(&source, error);
    return host->tournament.openings && openings_get(host->tournament.openings, 0, error);
}

// Like a client, a local engine plays one game at a time, and is late only by the host's limit.
static bool seat_engines(Host *host, Error *error) {
    Tournament *tournament = &host->tournament;
    for (int i = 0; i < host->roster.count; i++) {
        Player *player = &host->roster.players[i];
        TimeControl *tc = &player->tc;
        host_name_player(host, player, player->name);
        tc->timeout = host->move_limit_ms;
        if (tc->movetime != NO_LIMIT && tc->clock == NO_LIMIT) {
            tc->movetime = min64(tc->movetime, host->move_limit_ms);
            tc->margin = max64(tc->margin, host->move_limit_ms - tc->movetime);
        }
        tournament->entrants[tournament->schedule.players++].player = player;
    }
    if (!tournament_try_entrants(tournament, false, error))
        return false;
    for (int i = 0; i < host->roster.count; i++)
        tournament->entrants[i].seat = seat_new(&host->roster.players[i], NULL);
    return true;
}

static bool fill_seats(Host *host, Error *error) {
    Words absent = host_absent(host);
    host->seats = max64(max64(host->seats, 2), host->roster.count + (int64_t)absent.count);
    words_clear(&absent);
    if (host->seats > MOST_SEATS)
        return fail(error, "a host has at most %d seats", MOST_SEATS);
    host_start_if_ready(host);
    host_say(host, "Listening on %s", listener_address(host->listener));
    if (!host_wait_for_players(host))
        return fail(error, "interrupted");
    host_enter_absent(host);
    return true;
}

static bool play(Host *host, Error *error) {
    Tournament *tournament = &host->tournament;
    tournament->concurrency =
        host->concurrency ? host->concurrency : tournament->schedule.players / 2;
    for (int i = 0; i < tournament->schedule.players; i++)
        standings_enter(&host->standings, tournament->entrants[i].player->name);
    if (!resume_tournament(tournament, &host->old, on_old_record, host, error))
        return fail(error, "cannot resume %s: %s", host->out.path, error->text);
    host->progress = progress_start(&host->standings, schedule_size(&tournament->schedule), "");
    bool finished = tournament_play(tournament, error);
    host_say(host, "%s", "");
    standings_write_text(stdout, &host->standings);
    fflush(stdout);
    return finished;
}

static void ignore_line(Guest *guest, const char *line) {
    if (line)
        guest_await(guest, ignore_line, INFINITY);
}

static void dismiss_guests(Host *host) {
    host->finished = true;
    listener_close(host->listener);
    host->listener = NULL;
    for (int i = 0; i < host->guest_count; i++) {
        guest_send(host->guests[i], "%s", host->dialect->farewell);
        guest_await(host->guests[i], ignore_line, INFINITY);
    }
    loop_until(loop_main(), &host->emptied, LINGER_MS);
}

bool host_run(Host *host, Error *error) {
    if (!set_up_tournament(host, error) || !seat_engines(host, error) ||
        !host_listen(host, error) || !host_open_records(host, error) ||
        !check_old_settings(host, error) || !fill_seats(host, error) || !play(host, error))
        return false;
    dismiss_guests(host);
    return true;
}

int host_finish(Host *host, bool valid, bool ok, const Error *error) {
    int status =
        ok ? STATUS_OK : complain(&host->line, error, valid ? STATUS_FAILED : STATUS_USAGE);
    listener_close(host->listener);
    for (int i = 0; i < host->guest_count; i++)
        guest_free(host->guests[i]);
    if (host->sweep.event)
        timer_free(&host->sweep);
    for (int i = 0; host->tournament.entrants && i < host->roster.count; i++)
        seat_free(host->tournament.entrants[i].seat);
    // An empty file would stand in the way of the next attempt.
    if (host->out.is_open && !host->out.resume && host->standings.games == 0 &&
        !is_stream(host->out.path))
        unlink(host->out.path);
    record_file_close(&host->out);
    tournament_free(&host->tournament);
    record_list_free(&host->old);
    words_clear(&host->expected);
    standings_free(&host->standings);
    roster_free(&host->roster);
    pairs_clear(&host->rules);
    command_line_free(&host->line);
    return status;
}
