// A connection to one of our hosts. It is a seat too, for when it turns out to be a player.
#pragma once

#include "adapters/core/game/seats/seat.h"
#include "protocol/client/channel.h"

enum { GUEST_LINE_LIMIT = 1024, MOST_HELD_LINES = 64 };

typedef struct Host Host;
typedef struct Guest Guest;
typedef struct Launch Launch;

// How a dialect's lines end, and how long a client's may be.
typedef struct {
    const char *newline;
    size_t line_limit;
} Wire;

typedef enum { ROLE_NEWCOMER, ROLE_PLAYER, ROLE_WATCHER } Role;

// `line` is NULL if the time ran out, or the guest has gone.
typedef void (*OnGuestLine)(Guest *guest, const char *line);

// A host's own struct starts with this.
struct Guest {
    Seat seat;
    Player player;
    Host *host;     // that it has joined; or NULL, and
    Launch *launch; // its program is one that we have started
    Role role;
    Channel *channel; // NULL once it has gone
    Error departure;  // how it went
    void (*on_gone)(Guest *guest);

    Words held; // lines that came before they were asked for
    OnGuestLine on_line;
    Timer wait;
};

// `on_gone` is called once, however the connection ends, and must not free the guest.
void guest_connect(Guest *guest, int socket, const char *label, Wire wire,
                   void (*on_gone)(Guest *guest));
void guest_disconnect(Guest *guest);
void guest_free(Guest *guest);

// Gives the next line to `on_line`, never from inside this call. Replaces any earlier wait.
void guest_await(Guest *guest, OnGuestLine on_line, double milliseconds);

// A SeatKind's `reset`: ends the wait, and keeps the connection.
void guest_stop_waiting(Seat *seat, bool gently);

// Closes the connection. `departure` completes "it ...".
void guest_drop(Guest *guest, const char *departure);

// These do nothing once the guest has gone.
#define guest_queue(guest, ...)                                                                    \
    ((guest)->channel ? channel_queue((guest)->channel, __VA_ARGS__) : (void)0)
#define guest_send(guest, ...)                                                                     \
    ((guest)->channel ? channel_send((guest)->channel, __VA_ARGS__) : (void)0)
