// `plywood host gobblet`: a game manager for players and watchers. docs/courses/gobblet.md has its
// dialect.
#include "adapters/commands/host/host.h"
#include "adapters/core/cli/commands.h"
#include "adapters/gobblet/client_seat.h"
#include "adapters/gobblet/course.h"
#include "protocol/base/text.h"

enum { HELLO_MS = 60000 };

typedef struct {
    Host host;
    const GameLoop *games[MOST_SEATS]; // in progress, oldest first
    int game_count;
} Manager;

// Watchers

static bool is_wanted(const GobbletGuest *watcher, const GameLoop *game) {
    return !watcher->wanted[0] || text_same_name(watcher->wanted, game->seats[0]->player->name) ||
           text_same_name(watcher->wanted, game->seats[1]->player->name);
}

// A watcher with no game takes up the oldest one that it wants, from its first move.
static void update_watcher(const Manager *manager, GobbletGuest *watcher, const GameLoop *changed) {
    for (int i = 0; !watcher->followed && i < manager->game_count; i++) {
        if (!is_wanted(watcher, manager->games[i]))
            continue;
        changed = watcher->followed = manager->games[i];
        watcher->moves_told = 0;
        guest_queue(&watcher->guest, "GAME %s | %s", changed->seats[0]->player->name,
                    changed->seats[1]->player->name);
    }
    if (!changed || watcher->followed != changed)
        return;
    gobblet_tell_moves(watcher, referee_situation(changed->referee));
    if (watcher->guest.channel)
        channel_flush(watcher->guest.channel);
}

static void on_position(void *context, const GameLoop *game) {
    Manager *manager = context;
    if (referee_situation(game->referee)->moves.count == 0)
        manager->games[manager->game_count++] = game;
    for (int i = 0; i < manager->host.lobby.count; i++)
        if (manager->host.lobby.guests[i]->role == ROLE_WATCHER)
            update_watcher(manager, (GobbletGuest *)manager->host.lobby.guests[i], game);
}

static void on_record(Host *host, const Record *record, const GameLoop *game) {
    Manager *manager = (Manager *)host;
    int kept = 0;
    for (int i = 0; i < manager->game_count; i++)
        if (manager->games[i] != game)
            manager->games[kept++] = manager->games[i];
    manager->game_count = kept;
    for (int i = 0; game && i < host->lobby.count; i++) {
        GobbletGuest *client = (GobbletGuest *)host->lobby.guests[i];
        const Seat *seat = &client->guest.seat;
        if (seat != game->seats[0] && seat != game->seats[1] && client->followed != game)
            continue;
        guest_send(&client->guest, "OVER %s %s", RESULT_WORDS[record->result],
                   REASON_NAMES[record->reason]);
        client->followed = NULL;
        if (client->guest.role == ROLE_WATCHER)
            update_watcher(manager, client, NULL);
    }
}

// Newcomers

static void on_hello(Guest *guest, const char *line) {
    GobbletGuest *client = (GobbletGuest *)guest;
    const char *wanted = line ? gobblet_argument(line, "WATCH") : NULL;
    const char *name = line ? gobblet_argument(line, "NAME") : NULL;
    if (wanted) {
        guest->role = ROLE_WATCHER;
        snprintf(client->wanted, sizeof client->wanted, "%s", wanted);
        guest_send(guest, "WATCHING");
        update_watcher((Manager *)guest->host, client, NULL);
    } else if (name && host_seat(guest->host, guest, name)) {
        guest->player.tc.movetime = guest->host->settings.move_limit_ms;
        guest->player.tc.margin = 0;
        guest_send(guest, "WELCOME %s", guest->player.name);
    } else {
        guest_send(guest, "ERROR %s", name ? "every seat is taken" : "expected NAME or WATCH");
        guest_drop(guest, "got no seat");
    }
}

static void welcome(Guest *guest) {
    guest_send(guest, GOBBLET_BANNER);
    guest_await(guest, on_hello, HELLO_MS);
}

static const HostDialect DIALECT = {.game = "gobblet",
                                    .wire = {"\r\n", GUEST_LINE_LIMIT},
                                    .farewell = "DONE",
                                    .guest_kind = &GOBBLET_CLIENT_SEAT,
                                    .ranking = RANK_BY_WINS,
                                    .welcome = welcome,
                                    .on_record = on_record,
                                    .on_position = on_position};

static int host_gobblet(Words arguments) {
    Manager manager = {
        {&DIALECT, {.port = GOBBLET_PORT, .rounds = 1, .move_limit_ms = GOBBLET_MOVE_MS}}};
    Host *host = &manager.host;
    const Flag flags[] = {
        HOST_FLAGS(&host->settings),
        {"limit", "MS", "the time for a move (25000)",
         INTEGER_FLAG(&host->settings.move_limit_ms, 1, 1e9)},
        {"maxmoves", "N", "draw a game after so many moves of both sides together (5000)",
         INTEGER_FLAG(&host->settings.max_moves, 1, 100000)},
        {"rules", "NAME=VALUE...", "Reveal and Repetition, for the referee and the local engines",
         GROUP_FLAG(&host->settings.rules, add_pair)},
    };
    host->settings.line = (CommandLine){
        "host", "gobblet [FLAG...]",
        "Runs a Gobblet tournament in the course's format, on port 9999 unless told otherwise.",
        "plywood host gobblet --players 4 --engine name=Plywood movetime=1000 --out games.jsonl",
        FLAGS(flags)};
    Error error;
    bool valid = host_read_settings(host, arguments, &error);
    return host_finish(host, valid, valid && host_run(host, &error), &error);
}

SUBCOMMAND(host_gobblet, "host", "gobblet", "", "be the Gobblet course's game manager")
