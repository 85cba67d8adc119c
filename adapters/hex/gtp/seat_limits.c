#include <math.h>

#include "adapters/core/io/keymap.h"
#include "adapters/core/io/text/print.h"
#include "adapters/hex/gtp/seat.h"

// MoHex may think this many times as long as it is told.
static const double MOHEX_STRETCH = 1.5;

// A match starts a player's engine many times, and one warning is enough.
PRINTF_LIKE(2) static void warn_once(const GtpSeat *gtp, const char *format, ...) {
    static KeyMap given;
    const char *name = gtp->seat.player->name;
    Error warning;
    ERROR_FROM_ARGUMENTS(&warning, format);
    if (keymap_add(&given, hash_text(hash_text(0, name), warning.text), 0))
        print_warning("%s %s", name, warning.text);
}

// The standard has whole seconds only, but `plywood gtp` takes fractions.
static double seconds_for(const GtpSeat *gtp, int64_t milliseconds) {
    double seconds = (double)max64(milliseconds, 1) / 1000;
    return gtp_seat_knows(gtp, "param_plywood") ? seconds : fmax(floor(seconds), 1);
}

// The command that sets the parameters of benzene's players, or NULL.
static const char *benzene_command(const GtpSeat *gtp) {
    if (gtp_seat_knows(gtp, "param_plywood")) // it also answers as MoHex, but has a standard clock
        return NULL;
    return gtp_seat_knows(gtp, "param_mohex")   ? "param_mohex"
           : gtp_seat_knows(gtp, "param_wolve") ? "param_wolve"
                                                : NULL;
}

static bool plays_on_clock(const GtpSeat *gtp) {
    const TimeControl *tc = &gtp->seat.player->tc;
    return tc->clock != NO_LIMIT && tc->movetime == NO_LIMIT;
}

// The last argument is the number of moves that the time is for, or 0 for all that remain.
static void send_time_left(GtpSeat *gtp, int purpose, int colour, int64_t time, int64_t moves) {
    const char *name = HEX_COLOUR_NAMES[colour];
    if (gtp->time_left == TIME_LEFT_BENZENE)
        gtp_seat_send(gtp, purpose, "time_left %s %.10g", name, seconds_for(gtp, time));
    else if (gtp->time_left == TIME_LEFT_STANDARD)
        gtp_seat_send(gtp, purpose, "time_left %s %.10g %lld", name, seconds_for(gtp, time),
                      (long long)max64(moves, 0));
}

static void try_time_left(GtpSeat *gtp) {
    const TimeControl *tc = &gtp->seat.player->tc;
    send_time_left(gtp, FOR_TRIAL_TIME_LEFT, HEX_BLACK, tc->clock, tc->moves);
}

// `time_left` is tried out before the first game, to find the form that the engine takes.
static void start_clock(GtpSeat *gtp, const TimeControl *tc) {
    const char *benzene = benzene_command(gtp);
    double seconds = seconds_for(gtp, tc->clock);
    if (gtp_seat_knows(gtp, "time_settings") && tc->moves > 0)
        gtp_seat_send(gtp, FOR_TIME_SETTINGS, "time_settings 0 %.10g %lld", seconds,
                      (long long)tc->moves);
    else if (gtp_seat_knows(gtp, "time_settings"))
        gtp_seat_send(gtp, FOR_TIME_SETTINGS, "time_settings %.10g 0 0", seconds);
    if (benzene) // or else it looks at no clock
        gtp_seat_send(gtp, FOR_SETUP, "%s use_time_management 1", benzene);
    if (gtp_seat_knows(gtp, "time_left"))
        gtp->time_left = benzene ? TIME_LEFT_BENZENE : TIME_LEFT_STANDARD;
    try_time_left(gtp);
}

static void send_movetime(GtpSeat *gtp, const TimeControl *tc) {
    const char *benzene = benzene_command(gtp);
    double stretch = gtp_seat_knows(gtp, "param_mohex") ? MOHEX_STRETCH : 1;
    if (benzene) {
        gtp_seat_send(gtp, FOR_LIMIT, "%s max_time %.3f", benzene,
                      (double)tc->movetime / 1000 / stretch);
    } else if (gtp_seat_knows(gtp, "time_settings")) {
        double seconds = seconds_for(gtp, tc->movetime);
        gtp_seat_send(gtp, FOR_LIMIT, "time_settings 0 %.10g 1", seconds);
        if (1000 * seconds > (double)tc->movetime + 1)
            warn_once(gtp, "is told 1 second a move, the least that GTP can say");
    } else {
        warn_once(gtp, "has no `time_settings`, so it is held to movetime= without being told");
    }
    if (tc->clock != NO_LIMIT)
        warn_once(gtp, "is told movetime=, and is held to tc= without being told");
}

// GTP has no limit on nodes or depth, but some engines have a parameter for one.
static void send_parameter(GtpSeat *gtp, const char *key, int64_t limit, const char *command,
                           const char *parameter) {
    if (limit != NO_LIMIT && gtp_seat_knows(gtp, command))
        gtp_seat_send(gtp, FOR_LIMIT, "%s %s %lld", command, parameter, (long long)limit);
    else if (limit != NO_LIMIT)
        warn_once(gtp, "cannot be told %s= in GTP; send its own command with init=", key);
}

void gtp_seat_send_limits(GtpSeat *gtp) {
    const TimeControl *tc = &gtp->seat.player->tc;
    gtp->has_clock = false;
    gtp->time_left = TIME_LEFT_ABSENT;
    if (plays_on_clock(gtp))
        start_clock(gtp, tc);
    else if (tc->movetime != NO_LIMIT)
        send_movetime(gtp, tc);
    send_parameter(gtp, "nodes", tc->nodes, "param_mohex", "max_games");
    if (gtp_seat_knows(gtp, "param_plywood"))
        send_parameter(gtp, "depth", tc->depth, "param_plywood", "depth");
    else
        send_parameter(gtp, "depth", tc->depth, "param_wolve", "max_depth");
}

void gtp_seat_send_clock(GtpSeat *gtp) {
    if (gtp->limits.time[gtp->colour] != NO_LIMIT)
        send_time_left(gtp, FOR_SETUP, gtp->colour, gtp->limits.time[gtp->colour],
                       gtp->limits.movestogo);
}

void gtp_seat_take_limit_reply(GtpSeat *gtp, bool success, const char *text) {
    const GtpCommand *command = &gtp->answered;
    if (success) {
        gtp->has_clock |= command->purpose != FOR_LIMIT;
    } else if (command->purpose == FOR_TRIAL_TIME_LEFT) {
        gtp->time_left =
            gtp->time_left == TIME_LEFT_STANDARD ? TIME_LEFT_BENZENE : TIME_LEFT_ABSENT;
        try_time_left(gtp);
    } else {
        warn_once(gtp, "refused '%s': %.200s", command->text, text);
    }
}

bool gtp_seat_lacks_clock(const GtpSeat *gtp) {
    return plays_on_clock(gtp) && !gtp->has_clock;
}
