// The points of the protocol that `plywood check` examines, each on a fresh process.
#pragma once

#include "adapters/game/blocking_client.h"
#include "adapters/game/referee.h"

typedef struct {
    BlockingClient engine;
    Referee *referee; // at the start position; NULL if the game is not known
    double patience;  // for an answer that should be immediate
    bool greeted;     // if not, there is no use in going on
    Error error;
} Exam;

typedef enum {
    NEEDED_TO_PLAY, // the arena relies on it
    FULL_PROTOCOL
} Importance;

typedef struct {
    const char *claim;
    Importance importance;
    bool needs_referee;
    bool (*holds)(Exam *exam);
} Point;

// The first point reads the handshake; the others come after it.
extern const Point POINTS[];
extern const size_t POINT_COUNT;
