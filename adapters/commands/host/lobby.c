// Who is connected to a host, and who has a seat.
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "adapters/commands/host/host.h"
#include "adapters/core/io/terminal/console.h"
#include "adapters/core/io/text/nickname.h"

// When connections run short, watchers beyond this many are dropped before any newcomer is.
enum { MOST_WATCHERS = 64 };

Entrant *host_entrant(const Host *host, const char *name) {
    for (int i = 0; i < host->tournament.schedule.players; i++)
        if (text_same_name(host->tournament.entrants[i].player->name, name))
            return &host->tournament.entrants[i];
    return NULL;
}

void host_name_player(Host *host, Player *player, const char *nickname) {
    char *clean = nickname_clean(nickname);
    player_rename(player, clean);
    for (int copy = 2; host_entrant(host, player->name); copy++)
        player->name = words_adopt(&player->texts, text_format("%s-%d", clean, copy));
    free(clean);
}

void host_start_if_ready(Host *host) {
    int seated = host->tournament.schedule.players;
    host->started |= seated == host->seats || (host->waited_enough && seated >= 2);
}

static void stop_waiting(void *context) {
    Host *host = context;
    host->waited_enough = true;
    host_start_if_ready(host);
    if (!host->started)
        host_say(host, "The tournament starts as soon as there are two players");
}

static void on_enter(void *host, const char *line) {
    if (line)
        stop_waiting(host);
}

// A job in the background would be stopped if it read the terminal.
static bool has_keyboard(void) {
    return isatty(STDIN_FILENO) && tcgetpgrp(STDIN_FILENO) == getpgrp();
}

bool host_wait_for_players(Host *host) {
    Words absent = host_absent(host);
    if (!host->started)
        host_say(host, "Waiting for %d of %d players%s", (int)host->seats - host->roster.count,
                 (int)host->seats, has_keyboard() ? "; Enter starts with those who have come" : "");
    for (size_t i = 0; i < absent.count; i++)
        host_say(host, "A seat is kept for %s", absent.at[i]);
    words_clear(&absent);
    if (!host->started && has_keyboard())
        console_request("", on_enter, host);
    Timer patience;
    timer_init_pausable(&patience, loop_main(), stop_waiting, host);
    timer_set(&patience, host->wait_seconds > 0 ? 1000 * host->wait_seconds : INFINITY);
    bool started = loop_until(loop_main(), &host->started, INFINITY);
    timer_free(&patience);
    console_cancel();
    console_close();
    return started;
}

bool host_seat(Host *host, Guest *guest, const char *nickname) {
    int *seated = &host->tournament.schedule.players;
    host_name_player(host, &guest->player, nickname);
    if (!host_has_seat_for(host, guest->player.name))
        return false;
    guest->role = ROLE_PLAYER;
    host->tournament.entrants[(*seated)++] = (Entrant){&guest->player, &guest->seat};
    host_start_if_ready(host);
    host_say(host, "%s has joined (%d of %d)", guest->player.name, *seated, (int)host->seats);
    return true;
}

static void bar(Guest *guest, Reason reason, const char *cause) {
    Entrant *entrant = host_entrant(guest->host, guest->player.name);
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

static void give_up_seat(Host *host, Guest *guest) {
    Entrant *entrant = host_entrant(host, guest->player.name);
    Entrant *last = &host->tournament.entrants[--host->tournament.schedule.players];
    memmove(entrant, entrant + 1, (size_t)(last - entrant) * sizeof *entrant);
    guest->role = ROLE_NEWCOMER;
    host_say(host, "%s %s; its seat is free again", guest->player.name, guest->departure.text);
}

// A game in progress goes on until the missing player's next turn, so the opponent ends its move.
static void on_gone(Guest *guest) {
    Host *host = guest->host;
    if (guest->role == ROLE_PLAYER && !host->started)
        give_up_seat(host, guest);
    else if (guest->role == ROLE_PLAYER && !host->finished)
        bar(guest, REASON_CRASH, guest->departure.text);
    timer_set(&host->sweep, 0);
}

// Frees those who have gone, from a timer because their own callbacks may be running as they go.
static void sweep(void *context) {
    Host *host = context;
    int kept = 0;
    host->emptied = true;
    for (int i = 0; i < host->guest_count; i++) {
        Guest *guest = host->guests[i];
        host->emptied &= !guest->channel;
        if (guest->channel || guest->role == ROLE_PLAYER)
            host->guests[kept++] = guest;
        else
            guest_free(guest);
    }
    host->guest_count = kept;
}

// At the limit, the oldest connection that is not a player makes room.
static void make_room(Host *host) {
    int connected = 0, watchers = 0;
    for (int i = 0; i < host->guest_count; i++) {
        connected += host->guests[i]->channel != NULL;
        watchers += host->guests[i]->channel && host->guests[i]->role == ROLE_WATCHER;
    }
    Role unwanted = watchers > MOST_WATCHERS ? ROLE_WATCHER : ROLE_NEWCOMER;
    for (int i = 0; connected >= MOST_CONNECTIONS && i < host->guest_count; i++)
        if (host->guests[i]->channel && host->guests[i]->role == unwanted) {
            guest_drop(host->guests[i], "made room for another");
            connected--;
        }
    sweep(host);
}

static void on_connection(void *context, int socket, const char *peer) {
    Host *host = context;
    const HostDialect *dialect = host->dialect;
    make_room(host);
    Guest *guest = guest_new(dialect->guest_kind, socket, peer, dialect->wire, on_gone);
    guest->host = host;
    host->guests[host->guest_count++] = guest;
    host->emptied = false;
    dialect->welcome(guest);
}

bool host_listen(Host *host, Error *error) {
    timer_init(&host->sweep, loop_main(), sweep, host);
    host->emptied = true;
    host->listener = socket_listen(host->address, (int)host->port, on_connection, host, error);
    return host->listener != NULL;
}
