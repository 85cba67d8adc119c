// The connections to a host. Each is a guest until it has gone; a player stays for its records.
#pragma once

#include "adapters/commands/host/guest.h"
#include "adapters/core/io/socket.h"

enum { MOST_SEATS = 128, MOST_CONNECTIONS = 256 };

typedef struct {
    Listener *listener;
    Guest *guests[MOST_CONNECTIONS + MOST_SEATS]; // oldest first
    int count;
    bool is_empty; // nobody is connected
    Timer sweep;
} Lobby;

bool lobby_listen(Lobby *lobby, const char *address, int port, OnConnection on_connection,
                  void *context, Error *error);

void lobby_admit(Lobby *lobby, Guest *guest);
void lobby_note_departure(Lobby *lobby);

// Sends everyone a last line, and waits a little for them to hang up.
void lobby_dismiss(Lobby *lobby, const char *farewell);

// The lobby may still be {0}.
void lobby_free(Lobby *lobby);
