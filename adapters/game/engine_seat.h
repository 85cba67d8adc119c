// The seat of an engine that speaks UGI or UCI, for kinds of seat that are built on it.
#pragma once

#include "adapters/game/engine.h"
#include "adapters/game/seat.h"

typedef struct {
    Seat seat;
    Driver *driver;
    bool handshaken;
} EngineSeat;

// Starts `command` if no engine is running.
void engine_seat_begin(Seat *seat, const char *command);
// Asks with the position alone, without the moves that led there.
void engine_seat_ask_position(Seat *seat, const Situation *situation, const Limits *limits);
void engine_seat_reset(Seat *seat, bool gently);
