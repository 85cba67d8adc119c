// Who plays, and within what limits: the keys of `-engine`.
#pragma once

#include "protocol/base/pairs.h"
#include "protocol/message.h"

enum { HIGHEST_LEVEL = 10 }; // of our engines' option Level

typedef struct SeatKind SeatKind;
typedef struct SubmissionType SubmissionType;

// A value of `proto=`. UGI and UCI are built in, and a game's folder registers any other.
typedef struct {
    const char *name;
    const SeatKind *kind;

    // Optional: the game whose students hand in this kind of program, and in what submission type.
    const char *game;
    const SubmissionType *submission;
} Proto;

extern const SeatKind UGI_SEAT, UCI_SEAT;
extern Proto SEAT_KINDS[];
extern size_t SEAT_KIND_COUNT;

// PROTO(kind, name, ...), at the end of the kind's file.
#define PROTO(seat_kind, label, ...)                                                               \
    __attribute__((constructor)) static void register_##seat_kind(void) {                          \
        SEAT_KINDS[SEAT_KIND_COUNT++] = (Proto){label, &(seat_kind), __VA_ARGS__};                 \
    }

// What the game's students hand in; NULL if that is any program that speaks UGI.
const Proto *proto_of_submissions(const char *game);

// What a move is charged.
typedef enum {
    FAIR_CLOCK, // its wall time, less the time that it waited for a CPU
    CPU_CLOCK,
    WALL_CLOCK
} ClockKind;

// A time control. Times are in milliseconds, and an absent limit is NO_LIMIT.
typedef struct {
    int64_t movetime, clock, increment, depth, nodes;
    int64_t margin;    // how late a move may be
    int64_t timeout;   // for a move that has no time limit
    int64_t starttime; // for the handshake, and for getting ready
    int64_t moves;     // after so many moves `clock` is added again; 0 if never
    int clock_kind;    // a ClockKind
} TimeControl;

typedef enum { SANDBOX_UNSET, SANDBOX_OFF, SANDBOX_ON, SANDBOX_AUTO, SANDBOX_NOBODY } Sandboxing;

typedef struct {
    const char *name;
    const char *command; // the whole command line: `cmd=` and the `arg=` words
    int proto;           // an index into SEAT_KINDS
    Pairs options;
    Pairs default_rules; // the referee's, which hold wherever the job gives no other
    Words init;          // lines to send after the handshake
    TimeControl tc;
    bool ponders;
    bool restarts;      // a new process plays each game
    bool scores_for_p1; // its scores are from p1's side, not the mover's
    const char *game;

    // How its process is run. Each is optional.
    const char *program; // `cmd=` alone
    Words arguments;
    const char *dir, *error_file, *classpath;
    int sandbox;    // a Sandboxing
    int64_t memory; // in MB

    // What is known of a submission. Each is optional.
    const char *student;  // the id, for the gradebook
    const char *folder;   // where it was unpacked
    const char *failure;  // why it could not be unpacked or built
    uint64_t fingerprint; // a hash of its content

    Words texts; // owns the strings above
} Player;

// Our engine for a game, with no name and no limits yet. `game` may be NULL.
Player player_for(const char *game);
void player_free(Player *player);

bool player_set(Player *player, const char *key, const char *value, const char *origin,
                Error *error);
// Whether a word after --engine is a command, such as `./bot --depth=3`, rather than KEY=VALUE.
bool player_word_is_command(const char *word);
// Whether the word is a key that needs no value, such as `ponder`.
bool player_word_is_switch(const char *word);
void player_rename(Player *player, const char *name);

Dialect player_dialect(const Player *player);

// How long it may take to answer `isready` once its options are set.
int64_t player_ready_ms(const Player *player);

bool time_control_has_limit(const TimeControl *tc);

// The `go` limits for a move, and the time after which it is lost. `clocks` is what each side has
// left, or NO_LIMIT.
Limits time_control_limits(const TimeControl *tcs[2], const double clocks[2], int side);
double time_control_deadline(const TimeControl *tc, double clock);

// The limits of a single search, outside any game.
Limits time_control_limits_alone(const TimeControl *tc);

// Equal for equal settings, on any machine.
uint64_t pairs_hash(uint64_t hash, const Pairs *pairs);
