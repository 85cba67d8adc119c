// What the two files of the GTP seat share. seat.c plays; seat_limits.c passes on the match's
// limits, in whichever commands the engine has for them.
#pragma once

#include "adapters/core/game/seats/seat.h"
#include "adapters/hex/stones.h"

// What a command was for, which decides what its refusal means.
enum {
    FOR_COMMANDS,
    FOR_TIDINESS, // a refusal does no harm
    FOR_LIMIT,    // a refusal gets a warning
    FOR_SETUP,    // a refusal stops the match
    FOR_TIME_SETTINGS,
    FOR_TRIAL_TIME_LEFT,
    FOR_SIZE,
    FOR_STONE,
    FOR_MOVE
};

// The standard's `time_left` has three arguments, and that of benzene (MoHex and Wolve) has two.
typedef enum { TIME_LEFT_ABSENT, TIME_LEFT_BENZENE, TIME_LEFT_STANDARD } TimeLeftForm;

typedef struct {
    int purpose;
    char text[104];
} GtpCommand;

typedef struct {
    Seat seat;
    GtpCommand *unanswered, answered; // oldest first; and the one that the last reply was to
    size_t unanswered_count;
    char reply[16384]; // so far, with a blank after each line; what does not fit is dropped

    // What is known of the engine.
    Words commands; // those that it lists; no list until it has answered
    Stones stones;  // as it has them; of size 0 if that is not known
    bool size_is_one_number, has_clock;
    TimeLeftForm time_left;

    // The request for a move.
    Stones position;
    int colour;
    Limits limits;
} GtpSeat;

PRINTF_LIKE(3) void gtp_seat_send(GtpSeat *gtp, int purpose, const char *format, ...);
bool gtp_seat_knows(const GtpSeat *gtp, const char *command);

// In seat_limits.c. The first is for a new process, and the second comes before each `genmove`.
void gtp_seat_send_limits(GtpSeat *gtp);
void gtp_seat_send_clock(GtpSeat *gtp);

// Takes the reply to a command FOR_LIMIT, FOR_TIME_SETTINGS or FOR_TRIAL_TIME_LEFT.
void gtp_seat_take_limit_reply(GtpSeat *gtp, bool success, const char *text);

// Whether it is to play on a clock that it has accepted in no form.
bool gtp_seat_lacks_clock(const GtpSeat *gtp);
