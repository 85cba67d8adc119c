// The seat of an engine that speaks UGI or UCI, for dialects that are built on it.
#pragma once

#include "adapters/arena/seat.h"
#include "protocol/driver.h"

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
void engine_seat_reset(Seat *seat, bool gently);
void engine_seat_interrupt(Seat *seat);
double engine_seat_cpu_ms(Seat *seat);

#define ENGINE_SEAT_KIND(begin_function)                                                           \
    {                                                                                              \
        .size = sizeof(EngineSeat), .begin = (begin_function), .ask = engine_seat_ask,             \
        .reset = engine_seat_reset, .interrupt = engine_seat_interrupt,                            \
        .cpu_ms = engine_seat_cpu_ms                                                               \
    }
