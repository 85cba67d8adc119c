// The points of the protocol that `plywood check` tests, each on a fresh process.
#pragma once

#include "adapters/core/game/engine.h"
#include "adapters/core/game/referee.h"

enum { TRANSCRIPT_LINES = 8 };

typedef struct {
    Engine *engine;
    Referee *referee; // at the start position; NULL if the game is not known
    double patience;  // for an answer that should be immediate
    Error error;

    // What the engine has said.
    char transcript[TRANSCRIPT_LINES][120]; // the last lines in both directions, oldest first
    char stray[80], bad_option[80];         // lines that break the protocol, or ""
    bool named;
} Check;

// Starts a fresh process, and waits for its handshake.
bool check_start(Check *check, EngineSetup setup);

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

// The first point is about the handshake.
extern const CheckPoint POINTS[];
extern const size_t POINT_COUNT;
