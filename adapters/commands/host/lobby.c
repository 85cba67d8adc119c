#include "adapters/commands/host/lobby.h"

#include <math.h>

// When connections run short, watchers beyond this many are dropped before any newcomer is.
enum { MOST_WATCHERS = 64 };

// How long clients get to hang up first. If we closed first, TCP could drop our last lines.
enum { LINGER_MS = 1000 };

// Frees those who have gone, from a timer because their own callbacks may be running as they go.
static void sweep(void *context) {
    Lobby *lobby = context;
    int kept = 0;
    lobby->is_empty = true;
    for (int i = 0; i < lobby->count; i++) {
        Guest *guest = lobby->guests[i];
        lobby->is_empty &= !guest->channel;
        if (guest->channel || guest->role == ROLE_PLAYER)
            lobby->guests[kept++] = guest;
        else
            guest_free(guest);
    }
    lobby->count = kept;
}

// At the limit, the oldest connection that is not a player makes room.
static void make_room(Lobby *lobby) {
    int connected = 0, watchers = 0;
    for (int i = 0; i < lobby->count; i++) {
        connected += lobby->guests[i]->channel != NULL;
        watchers += lobby->guests[i]->channel && lobby->guests[i]->role == ROLE_WATCHER;
    }
    Role unwanted = watchers > MOST_WATCHERS ? ROLE_WATCHER : ROLE_NEWCOMER;
    for (int i = 0; connected >= MOST_CONNECTIONS && i < lobby->count; i++)
        if (lobby->guests[i]->channel && lobby->guests[i]->role == unwanted) {
            guest_drop(lobby->guests[i], "made room for another");
            connected--;
        }
    sweep(lobby);
}

void lobby_note_departure(Lobby *lobby) {
    timer_set(&lobby->sweep, 0);
}

void lobby_admit(Lobby *lobby, Guest *guest) {
    make_room(lobby);
    lobby->guests[lobby->count++] = guest;
    lobby->is_empty = false;
}

bool lobby_listen(Lobby *lobby, const char *address, int port, OnConnection on_connection,
                  void *context, Error *error) {
    *lobby = (Lobby){.is_empty = true};
    timer_init(&lobby->sweep, loop_main(), sweep, lobby);
    lobby->listener = socket_listen(address, port, on_connection, context, error);
    return lobby->listener != NULL;
}

static void ignore_line(Guest *guest, const char *line) {
    if (line)
        guest_await(guest, ignore_line, INFINITY);
}

void lobby_dismiss(Lobby *lobby, const char *farewell) {
    listener_close(lobby->listener);
    lobby->listener = NULL;
    for (int i = 0; i < lobby->count; i++) {
        guest_send(lobby->guests[i], "%s", farewell);
        guest_await(lobby->guests[i], ignore_line, INFINITY);
    }
    loop_until(loop_main(), &lobby->is_empty, LINGER_MS);
}

void lobby_free(Lobby *lobby) {
    listener_close(lobby->listener);
    for (int i = 0; i < lobby->count; i++)
        guest_free(lobby->guests[i]);
    if (lobby->sweep.event)
        timer_free(&lobby->sweep);
}
