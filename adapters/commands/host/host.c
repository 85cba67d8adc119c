#include "adapters/commands/host/host.h"

#include "adapters/core/arena/entrants/trial.h"
#include "adapters/core/arena/schedule/resume.h"
#include "adapters/core/arena/stats/standings_write.h"
#include "adapters/core/cli/shell.h"
#include "protocol/os/entropy.h"
#include "protocol/os/path.h"

bool host_read_settings(Host *host, Words arguments, Error *error) {
    HostSettings *settings = &host->settings;
    settings->line.other_entry = roster_entry;
    settings->line.context = &settings->roster;
    settings->line.rules = &settings->rules;
    if (!command_line_read(&settings->line, arguments, error) ||
        !words_end(settings->line.arguments, error) ||
        !roster_build(&settings->roster, host->dialect->game, &settings->line.options, 0, error))
        return false;
    if (settings->roster.count > MOST_SEATS)
        return fail(error, "a host has at most %d seats", MOST_SEATS);
    if (!settings->seats && settings->wait_seconds > 0 && !settings->out.resume)
        settings->seats = MOST_SEATS;
    const char *out = settings->out.path;
    if (settings->out.resume && (!out || !path_exists(out)))
        return fail(error,
                    "resume needs the records of the earlier run: give them with --out FILE");
    return record_file_check(&settings->out, error) ||
           fail(
               error,
               "cannot write the records to '%s': name a file that does not exist, or add --resume",
               out);
}

static bool on_record(void *context, const Record *record, const GameLoop *game, Error *error) {
    Host *host = context;
    if (!record_file_append(&host->settings.out, record->json, error) ||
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
    return seating_award(&host->seating, fixture, award) ||
           (host->dialect->award && host->dialect->award(host, fixture, award));
}

static bool set_up_tournament(Host *host, Error *error) {
    HostSettings *settings = &host->settings;
    const HostDialect *dialect = host->dialect;
    const char *referee = engine_of_game(dialect->game, &settings->line.texts);
    if (!roster_share_rules(&settings->roster, referee, &settings->rules, error))
        return false;
    snprintf(host->id, sizeof host->id, "%016llx", entropy());
    host->standings.ranking = dialect->ranking;
    host->tournament =
        (Tournament){.game = dialect->game,
                     .referee = referee,
                     .id = host->id,
                     .rules = &settings->rules,
                     .entrants = allocate(MOST_SEATS, sizeof(Entrant)),
                     .schedule = {.rounds = settings->rounds, .shards = 1},
                     .max_moves = settings->max_moves ? settings->max_moves : DEFAULT_MAX_MOVES,
                     .seed = 1,
                     .extra = json_pack("{ss}", "ranking", RANKING_NAMES[dialect->ranking]),
                     .context = host,
                     .on_record = on_record,
                     .award = award,
                     .may_start = dialect->may_start,
                     .on_position = dialect->on_position};
    OpeningSource source = {host->tournament.referee, &settings->rules, .start = settings->start};
    host->tournament.openings = openings_open(&source, error);
    return host->tournament.openings && openings_get(host->tournament.openings, 0, error);
}

// Like a client, a local engine plays one game at a time, and is late only by the host's limit.
static bool seat_engines(Host *host, Error *error) {
    HostSettings *settings = &host->settings;
    Tournament *tournament = &host->tournament;
    for (int i = 0; i < settings->roster.count; i++) {
        Player *player = &settings->roster.players[i];
        TimeControl *tc = &player->tc;
        seating_name(&host->seating, player, player->name);
        tc->timeout = settings->move_limit_ms;
        if (tc->movetime != NO_LIMIT && tc->clock == NO_LIMIT) {
            tc->movetime = min64(tc->movetime, settings->move_limit_ms);
            tc->margin = max64(tc->margin, settings->move_limit_ms - tc->movetime);
        }
        tournament->entrants[tournament->schedule.players++].player = player;
    }
    if (!tournament_try_entrants(tournament, TRIAL_OF_ENGINES, error))
        return false;
    for (int i = 0; i < settings->roster.count; i++)
        tournament->entrants[i].seat = seat_new(&settings->roster.players[i], NULL);
    return true;
}

bool host_seat(Host *host, Guest *guest, const char *nickname) {
    seating_name(&host->seating, &guest->player, nickname);
    bool seated = seating_add(&host->seating, &guest->player, &guest->seat);
    guest->role = seated ? ROLE_PLAYER : guest->role;
    return seated;
}

static void bar(Guest *guest, Reason reason, const char *cause) {
    Entrant *entrant = seating_find(&guest->host->seating, guest->player.name);
    if (entrant->barred)
        return;
    entrant->barred = true;
    entrant->fault.reason = reason;
    error_set(&entrant->fault.detail, "was disqualified: it %s", cause);
    host_say(guest->host, "%s is out of the tournament: it %s", guest->player.name, cause);
}

void host_disqualify(Guest *guest, Reason reason, const char *format, ...) {
    Error cause;
    ERROR_FROM_ARGUMENTS(&cause, format);
    if (guest->host)
        bar(guest, reason, cause.text);
    seat_fault(&guest->seat, reason, FAULT_GAME, "%s%s", guest->host ? "was disqualified: it " : "",
               cause.text);
}

// A game in progress goes on until the missing player's next turn, so the opponent ends its move.
static void on_gone(Guest *guest) {
    Host *host = guest->host;
    if (guest->role == ROLE_PLAYER && !host->seating.closed) {
        seating_remove(&host->seating, guest->player.name);
        guest->role = ROLE_NEWCOMER;
        host_say(host, "%s %s; its seat is free again", guest->player.name, guest->departure.text);
    } else if (guest->role == ROLE_PLAYER && !host->finished) {
        bar(guest, REASON_CRASH, guest->departure.text);
    }
    lobby_note_departure(&host->lobby);
}

// A guest is a seat too, and goes by its address until it has a name.
static void on_connection(void *context, int socket, const char *peer) {
    Host *host = context;
    Guest *guest = (Guest *)seat_new(NULL, host->dialect->guest_kind);
    guest->host = host;
    guest->player = player_for(NULL);
    player_rename(&guest->player, peer);
    guest->seat.player = &guest->player;
    guest_connect(guest, socket, peer, host->dialect->wire, on_gone);
    lobby_admit(&host->lobby, guest);
    host->dialect->welcome(guest);
}

static bool keep_record(void *context, const Record *record, Error *error) {
    Host *host = context;
    for (int side = 0; side < 2; side++)
        seating_expect(&host->seating, record->names[side]);
    return (host->seating.expected.count <= MOST_SEATS ||
            fail(error, "a host has at most %d seats", MOST_SEATS)) &&
           resume_keep(&host->tournament, &host->old, record, error);
}

static bool fill_seats(Host *host, Error *error) {
    HostSettings *settings = &host->settings;
    if (!lobby_listen(&host->lobby, settings->address, (int)settings->port, on_connection, host,
                      error) ||
        !record_file_open(&settings->out, keep_record, host, error) ||
        !seating_open(&host->seating, settings->seats, error))
        return false;
    host_say(host, "Listening on %s", listener_address(host->lobby.listener));
    return seating_close(&host->seating, settings->wait_seconds, error);
}

static bool play(Host *host, Error *error) {
    HostSettings *settings = &host->settings;
    Tournament *tournament = &host->tournament;
    tournament->concurrency =
        settings->concurrency ? settings->concurrency : tournament->schedule.players / 2;
    for (int i = 0; i < tournament->schedule.players; i++)
        standings_enter(&host->standings, tournament->entrants[i].player->name);
    if (!resume_tournament(tournament, &host->old, on_old_record, host, error))
        return fail(error, "cannot resume %s: %s", settings->out.path, error->text);
    host->progress = progress_start(&host->standings, schedule_size(&tournament->schedule), "");
    bool finished = tournament_play(tournament, error);
    host_say(host, "%s", "");
    standings_write_text(stdout, &host->standings);
    fflush(stdout);
    return finished;
}

bool host_run(Host *host, Error *error) {
    host->seating.tournament = &host->tournament;
    host->finished = set_up_tournament(host, error) && seat_engines(host, error) &&
                     fill_seats(host, error) && play(host, error);
    if (host->finished)
        lobby_dismiss(&host->lobby, host->dialect->farewell);
    return host->finished;
}

int host_finish(Host *host, bool valid, bool ok, const Error *error) {
    HostSettings *settings = &host->settings;
    int status = command_status(&settings->line, valid, ok, error);
    lobby_free(&host->lobby);
    for (int i = 0; host->tournament.entrants && i < settings->roster.count; i++)
        seat_free(host->tournament.entrants[i].seat);
    // An empty file would stand in the way of the next attempt.
    bool is_empty = settings->out.stream && !settings->out.resume && host->standings.games == 0;
    record_file_close(&settings->out);
    if (is_empty && !is_stream(settings->out.path))
        remove(settings->out.path);
    tournament_free(&host->tournament);
    record_list_free(&host->old);
    words_clear(&host->seating.expected);
    standings_free(&host->standings);
    roster_free(&settings->roster);
    pairs_clear(&settings->rules);
    command_line_free(&settings->line);
    return status;
}
