// A seat is anything that answers "your move": an engine in some dialect, a client, a person.
#pragma once

#include "adapters/core/game/referee.h"
#include "adapters/core/game/seats/player.h"
#include "adapters/core/game/seats/stopwatch.h"
#include "adapters/core/records/record.h"
#include "protocol/client/process.h"

typedef struct Seat Seat;

// What a seat is told before a game.
typedef struct {
    const Pairs *rules;
    int side;
    const char *opponent;
    int64_t seed, board_seed; // or NO_LIMIT to leave them alone
} GameSetup;

// How serious a fault is.
typedef enum {
    FAULT_GAME,   // it loses this game
    FAULT_SILENT, // the same; and it never got as far as its handshake
    FAULT_EARLY,  // the same; and it exited before its handshake
    FAULT_SETUP   // it cannot be started, or refuses its settings: an error, never a result
} Severity;

typedef struct {
    Reason reason;
    Severity severity;
    Error detail;
    bool in_move;      // it was thinking,
    double ms, cpu_ms; // for so long; the CPU time is NAN if the seat has no process
    char errors[2000]; // the last lines of its standard error
    char move[64];     // the illegal move, if that is the fault
} Fault;

typedef struct {
    void *context;
    void (*on_ready)(void *context, Seat *seat);
    void (*on_move)(void *context, Seat *seat);   // see `seat->answer`
    void (*on_fault)(void *context, Seat *seat);  // never from inside a call to the seat
    void (*on_resign)(void *context, Seat *seat); // optional: without it, resigning is a fault
} SeatEvents;

struct SeatKind {
    size_t size; // of the kind's own struct, which starts with a Seat

    // Gets ready for a game, starting afresh if need be; answers with seat_ready.
    void (*begin)(Seat *seat);

    // The rest are optional. This one answers with seat_move.
    void (*ask)(Seat *seat, const Situation *situation, const Limits *limits);
    // Stops its process or its wait, so that nothing more comes from it.
    void (*reset)(Seat *seat, bool gently);
    void (*observe)(Seat *seat, const Situation *situation); // at the start and after each move
    void (*end)(Seat *seat, Result result);
    void (*interrupt)(Seat *seat); // asks for the move now
    bool keeps_own_time;           // so it is given no deadline
    bool takes_depth;              // its protocol can ask for a search to a depth
    // On the opponent's turn. The limits are those that its own next move would have now.
    void (*ponder)(Seat *seat, const Situation *situation, const Limits *limits);
};

// A search is ABANDONED from when its move is no longer wanted until that move has come.
typedef enum { SEAT_NEW, SEAT_PREPARING, SEAT_IDLE, SEAT_THINKING, SEAT_ABANDONED } SeatState;

typedef struct {
    const char *move; // one of the situation's legal moves; NULL for a resignation
    Info info;
    double ms, wall_ms; // what its clock charges, and how long it took
} Answer;

struct Seat {
    const SeatKind *kind;
    const Player *player;
    Process *process; // the program that plays, if the kind has one running
    GameSetup setup;
    SeatEvents events;
    SeatState state; // after a fault, what it was doing then
    bool faulted;
    Fault fault;
    Reason last_reason; // how its last game ended, for a kind's `end`
    Error remark;       // something unusual that a kind wants on the game's record, or ""
    Future request;     // outside a game
    Timer timer;        // rings when the seat is late, or has a fault to report

    // The last request for a move.
    const Situation *situation;
    Stopwatch stopwatch;
    bool told_to_stop;
    Answer answer;

    // Optional: is shown the figures of a search as they come.
    void (*on_info)(void *watcher, const Seat *seat, const Info *info);
    void *watcher;
};

// With a NULL kind, the player's `proto` decides. The player must outlive the seat.
Seat *seat_new(const Player *player, const SeatKind *kind);
void seat_free(Seat *seat);

// Gets it ready for a game, and leads to `on_ready` or `on_fault`. A busy seat is restarted.
void seat_begin(Seat *seat, const GameSetup *setup, SeatEvents events);

// Shows it the position: at the start of a game, and after each move.
void seat_observe(Seat *seat, const Situation *situation);

// Asks for a move. An illegal one is a fault, and so is none within `deadline_ms`, which may be
// INFINITY. The situation must stay as it is until the answer.
void seat_ask(Seat *seat, const Situation *situation, const Limits *limits, double deadline_ms);

// Its CPU time so far, or until its fault; 0 if it has no process.
double seat_cpu_ms(Seat *seat);

// Each tells a thinking seat to stop, and makes it a fault if that takes more than a second. An
// abandoned search leads to `on_ready` instead of `on_move`.
void seat_interrupt(Seat *seat);
void seat_abandon(Seat *seat);

// Nothing more reaches its `events`.
void seat_leave(Seat *seat);

// Requests outside any game. The first gets the seat ready. The second then asks it within the
// player's own limits, and leaves the move in `seat->answer`. An error starts with the player's
// name.
Future *seat_prepare(Seat *seat, const Pairs *rules, int64_t seed);
Future *seat_ask_alone(Seat *seat, const Pairs *rules, int64_t seed, const Situation *situation);

// Starts the player once, to see that it takes its settings.
bool player_try(const Player *player, const Pairs *rules, Error *error);

// Says who was at fault, and how.
void seat_describe_fault(const Seat *seat, Error *error);

// Makes it stop whatever it is doing, so that nothing more comes from it.
void seat_reset(Seat *seat, bool gently);

// For the kinds to call. After a fault the seat is reset, so a late move never reaches a game.
void seat_ready(Seat *seat);
void seat_move(Seat *seat, const char *move, const Info *info); // `info` may be NULL
void seat_report(Seat *seat, const Info *info);
PRINTF_LIKE(4)
void seat_fault(Seat *seat, Reason reason, Severity severity, const char *format, ...);

// A fault of the player's program or settings. That is an error in the command, except that a
// submission must never stop the others' tournament.
void seat_setup_fault(Seat *seat, const char *cause);

// Gives the whole time again to a move whose search could not start at once.
void seat_restart_clock(Seat *seat);

// Makes it a fault of this severity if seat_ready does not come within the player's `starttime`.
void seat_await_ready(Seat *seat, Severity severity);
