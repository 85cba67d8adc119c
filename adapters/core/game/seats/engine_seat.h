// The seat of an engine that speaks UGI or UCI, for kinds of seat that are built on it.
#pragma once

#include "adapters/core/game/engine.h"
#include "adapters/core/game/seats/seat.h"

// After `stop` the engine still owes a move, and nothing else may be sent until that has come.
typedef enum { NOT_PONDERING, PONDERING, STOPPING } Pondering;

typedef struct {
    Seat seat;
    Engine *engine;
    bool is_ours;
    uint64_t known_serial; // of the situation that it was last sent, or 0
    size_t known_plies;

    Pondering pondering;
    char expected[64];   // the reply that it named with its last move, or ""
    size_t pondered_ply; // how many moves lead to the position that it ponders
    Limits limits;       // of a search that waits for the pondering to stop
} EngineSeat;

// Starts the player's program if it is not running.
void engine_seat_begin(Seat *seat);
// Asks with the position alone, without the moves that led there.
void engine_seat_ask_position(Seat *seat, const Situation *situation, const Limits *limits);
void engine_seat_reset(Seat *seat, bool gently);
