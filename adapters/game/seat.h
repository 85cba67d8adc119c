// A seat is anything that answers "your move": an engine in some dialect, a client, a person.
#pragma once

#include "adapters/game/player.h"
#include "adapters/game/referee.h"
#include "adapters/records/record.h"

typedef struct Seat Seat;

// What a seat is told before a game.
typedef struct {
    const Pairs *rules;
    int side;
    const char *opponent;
    int64_t seed, board_seed; // or NO_LIMIT to leave them alone
} Briefing;

typedef enum {
    FAULT_GAME,   // it loses this game
    FAULT_SILENT, // the same; and it never got as far as its handshake
    FAULT_EARLY,  // the same; and it exited before its handshake
    FAULT_SETUP   // it cannot be started, or refuses its settings: an error, never a result
} Gravity;

typedef struct {
    Reason reason;
    Gravity gravity;
    Error detail;
} Fault;

typedef struct {
    void *context;
    void (*on_ready)(void *context, Seat *seat);
    void (*on_move)(void *context, Seat *seat, const char *move, const Info *info);
    void (*on_fault)(void *context, Seat *seat); // never from inside a call to the seat
} SeatListener;

typedef struct {
    size_t size; // of the kind's own struct, which starts with a Seat

    // Gets ready for a game, starting afresh if need be; answers with seat_ready.
    void (*begin)(Seat *seat);
    // Answers with seat_move.
    void (*ask)(Seat *seat, const Situation *situation, const Limits *limits);
    // Lets go of its process, so that nothing more comes from it.
    void (*reset)(Seat *seat, bool gently);

    // The rest are optional.
    void (*observe)(Seat *seat, const Situation *situation); // at the start and after each move
    void (*end)(Seat *seat, Result result);
    void (*interrupt)(Seat *seat); // asks for the move now
    double (*cpu_ms)(Seat *seat);
    bool keeps_own_time; // so the game does not time it
} SeatKind;

struct Seat {
    const SeatKind *kind;
    const Player *player;
    Briefing briefing;
    SeatListener listener;
    bool faulted;
    Fault fault;
    Timer patience, fault_timer;
};

typedef struct {
    const char *name;
    const SeatKind *kind;
} NamedSeatKind;

extern const SeatKind UGI_SEAT, UCI_SEAT;
extern const NamedSeatKind SEAT_KINDS[];
extern const size_t SEAT_KIND_COUNT;

// With a NULL kind, the player's `proto` decides. The player must outlive the seat.
Seat *seat_new(const Player *player, const SeatKind *kind);
void seat_free(Seat *seat);

void seat_begin(Seat *seat, const Briefing *briefing, SeatListener listener);

// The same, waiting. Returns false after a fault, an interruption, or that many milliseconds.
bool seat_begin_now(Seat *seat, const Briefing *briefing, double milliseconds);

// Nothing more reaches the listener.
void seat_leave(Seat *seat);

// For the kinds to call. After a fault the seat is reset, so a late move never reaches a game.
void seat_ready(Seat *seat);
void seat_move(Seat *seat, const char *move, const Info *info); // `info` may be NULL
PRINTF_LIKE(4) void seat_fault(Seat *seat, Reason reason, Gravity gravity, const char *format, ...);

// Makes it a fault of this gravity if seat_ready does not come within the player's `starttime`.
void seat_await_ready(Seat *seat, Gravity gravity);
