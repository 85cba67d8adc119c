// The state behind `plywood gtp`, and its commands.
#pragma once

#include "adapters/core/game/engine.h"
#include "adapters/core/game/seats/failsafe.h"
#include "adapters/core/io/stdio_host.h"
#include "adapters/hex/gtp/clock.h"
#include "adapters/hex/gtp/moves.h"

typedef struct {
    FailsafeSettings settings;
    Pairs options; // for the engine
    bool allow_swap;
    int64_t analysis_ms, solve_ms;
    int64_t nodes; // the most for a move, or 0

    Failsafe *failsafe;
    Engine *analyst; // NULL except during an analysis
    StdioHost host;
    GtpHistory history;
    Result conceded; // by a resignation, until the board changes; else RESULT_NONE
    GtpClock clocks[2];
    int64_t interrupted_at; // the number of the last `# interrupt` line
    bool quitting;
} GtpSession;

// One command, as it is being run.
typedef struct {
    GtpSession *session;
    char **arguments;
    size_t count;
    int colour; // the first argument, for commands that start with one
    FILE *reply;
    Error *error;
} Call;

// An interrupt ends every search that was asked for before it.
static inline bool gtp_is_interrupted(const GtpSession *session) {
    return session->interrupted_at > session->host.served;
}

// Starts the engine with the present options. On failure, the one that was running carries on.
bool gtp_start_engine(GtpSession *session, Error *error);

// Runs one command, and writes the text of its reply.
bool gtp_execute(GtpSession *session, Words command, FILE *reply, Error *error);

// In search.c.
bool gtp_result(const Call *call, const char *fen, Result *result);
bool gtp_generate_move(const Call *call, HexName *move);

// In load.c. Sets the history to the file's first game, before the move of that number (from 1) or,
// with NO_LIMIT, after the last.
bool gtp_load(const char *path, int64_t before_move, GtpHistory *history, Error *error);

// In analysis.c.
bool gtp_solve(const Call *call);
bool gtp_move_values(const Call *call);
