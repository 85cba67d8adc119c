// The seat of an engine that speaks UGI or UCI, for dialects that are built on it.
#pragma once

#include "adapters/game/seat.h"
#include "protocol/client/driver.h"

typedef enum { ENGINE_GREETING, ENGINE_PREPARING, ENGINE_IDLE, ENGINE_THINKING } EngineState;

typedef struct {
    Seat seat;
    Driver *driver;
    Dialect dialect;
    EngineState state;
    Info info;
    Error refusal;
} EngineSeat;

// Starts `argv` if no engine is running. A NULL `argv` is the player's own command.
void engine_seat_begin(Seat *seat, Dialect dialect, char **argv);
void engine_seat_ask(Seat *seat, const Situation *situation, const Limits *limits);
// The same, but sends the position alone, without the moves that led there.
void engine_seat_ask_position(Seat *seat, const Situation *situation, const Limits *limits);
void engine_seat_reset(Seat *seat, bool gently);
double engine_seat_cpu_ms(Seat *seat);
