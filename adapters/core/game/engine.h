// The client of an engine: starts it, sets its options, and turns its replies into futures.
#pragma once

#include "adapters/core/game/seats/player.h"
#include "adapters/core/io/loop.h"
#include "protocol/client/driver.h"

enum { HANDSHAKE_MS = 10000 };

// Starts a player's program, or returns NULL. That is up to the layer above, so `main` sets this to
// a launcher that builds submissions, and adds the sandbox and the limits. `rules` may be NULL.
typedef Process *Launcher(const Player *player, const Pairs *rules, ProcessSetup setup,
                          Error *error);
extern Launcher *launch_player;

// Give a command or a player; the rest is optional. What it points to must outlive the engine.
typedef struct {
    const char *command;  // started as it is written
    const Player *player; // started in its folder and sandbox, and sent its own options last
    Dialect dialect;      // of a command

    const Pairs *defaults; // options, such as the rules, that are skipped if it lacks them
    const Pairs *options;  // options that it must have
    int64_t multipv;       // cut to what it allows

    const char *label;       // a command's name in the log and in errors ("engine")
    struct event_base *base; // the loop that a command runs on (the main one)

    // Gets every reply but the one that ends a request. It may free the engine.
    OnReply on_reply;
    void *context;
} EngineSetup;

typedef struct {
    const char *fen; // NULL for the start position
    Words moves;
    Limits limits;
} SearchRequest;

typedef struct {
    EngineSetup setup;
    Driver *driver;   // for commands and replies, once it has been started
    Error ending;     // how the process ended: "exited with status 1"; or ""
    Pairs advertised; // the value that each of its options had at the handshake
    char *answer;     // to the last engine_query

    // The rest is private.
    enum { ENGINE_OFF, ENGINE_STARTING, ENGINE_RUNNING } state;
    Future request;
    ReplyKind awaited;
    bool strict; // a refusal fails the request, and a failure calls for a new process
    double allowed_ms;
    Timer deadline;
    SearchRequest search;
    bool search_waits, interrupted; // for the handshake
} Engine;

Engine *engine_new(const EngineSetup *setup);

// Safe inside its callbacks. Only an engine with no request open is asked to quit first.
void engine_free(Engine *engine);

// Kills the process. The next start makes a new one.
void engine_stop(Engine *engine);

// Requests, one at a time; each sends what has been queued on the driver. After one, its `reply`
// is the one that ended it. If it was awaited, later replies are held until the next request.

// Starts a process unless one is running well, and sets its options after the handshake.
Future *engine_start(Engine *engine, double milliseconds);

// Starts it if need be, and searches. A refusal is a failure. What the request points to must
// last until the end.
Future *engine_search(Engine *engine, const SearchRequest *request, double milliseconds);

// Sets `answer`, which is "none" if the engine has no such query.
Future *engine_query(Engine *engine, const char *what);

// Waits for a reply of this kind. Running out of time does no harm.
Future *engine_expect(Engine *engine, ReplyKind kind, double milliseconds);

// Ends a search soon.
void engine_interrupt(Engine *engine);

// An error says where the option was written.
bool engine_set_options(Engine *engine, const Pairs *options, Error *error);

// People give a rule as an option too, as in `--option Size=7`, and the referee must hear of it.
// This moves such options to the rules. One that is among the rules already keeps its value there.
void move_options_to_rules(Pairs *options, Words rule_names, Pairs *rules);
