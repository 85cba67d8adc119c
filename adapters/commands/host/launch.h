// A course's socket client as a player anywhere: we start its program for each game, and are the
// host that it finds at the course's port.
#pragma once

#include "adapters/commands/host/guest.h"

typedef struct {
    int port;
    Wire wire;
    void (*welcome)(Guest *guest); // once it has connected; leads to seat_ready
} LaunchSetup;

// For a SeatKind's `begin`. The kind's struct starts with a Guest, whose `host` stays NULL.
void guest_launch(Guest *guest, const LaunchSetup *setup);

// In place of seat_move: adds the `info` that a launched client has printed since its last move.
void guest_move(Guest *guest, const char *move);

// A SeatKind's `reset`: ends the program and its connection.
void guest_end_launch(Seat *seat, bool gently);
