// The points of the protocol that `plywood check` tests, each on a fresh process.
#pragma once

#include "adapters/core/game/blocking_client.h"
#include "adapters/core/game/referee.h"

typedef struct {
    BlockingClient engine;
    Referee *referee; // at the start position; NULL if the game is not known
    double patience;  // for an answer that should be immediate
    bool greeted;     // it gave its handshake; if not, the other points are not tried
    Error error;
} Check;

typedef enum {
    NEEDED_TO_PLAY, // the arena relies on it
    FULL_PROTOCOL
} Importance;

typedef struct {
    const char *claim;
    Importance importance;
    bool needs_referee;
    bool (*holds)(Check *check);
} CheckPoint;

// The first point reads the handshake; the others come after it.
extern const CheckPoint POINTS[];
extern const size_t POINT_COUNT;
