// `proto=gtp`: a Hex engine that speaks GTP, such as MoHex.
// The engine is told the stones that it lacks, never the moves. So set-up positions need nothing
// special, and it does not matter which meaning of swap the engine has.
#include <math.h>
#include <stdlib.h>

#include "adapters/cli/shell.h"
#include "adapters/game/seat.h"
#include "adapters/hex/gtp/replies.h"
#include "adapters/hex/stones.h"
#include "protocol/base/text.h"

// What a command was for, which decides what its refusal means.
enum { FOR_COMMANDS, FOR_HINT, FOR_SETUP, FOR_TRIAL_SIZE, FOR_STONE, FOR_MOVE };

// MoHex may think this many times as long as it is told.
static const double MOHEX_STRETCH = 1.5;

typedef struct {
    Seat seat;
    GtpReplies replies;
    Words commands; // those that the engine lists; no list until it has answered
    Stones stones;  // as the engine has them; of size 0 if that is not known
    int colour;
} GtpSeat;

PRINTF_LIKE(3) static void send_command(GtpSeat *gtp, int purpose, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *command = text_vformat(format, arguments);
    va_end(arguments);
    gtp_replies_expect(&gtp->replies, purpose, command);
    channel_send(process_input(gtp->seat.process), "%s", command);
    free(command);
}

static bool knows(const GtpSeat *gtp, const char *command) {
    return names_find(NAMES_OF(gtp->commands.at, gtp->commands.count), command) >= 0;
}

// The standard has whole seconds only, but `plywood gtp` takes fractions.
static double seconds_for(const GtpSeat *gtp, int64_t milliseconds) {
    double seconds = (double)milliseconds / 1000;
    return knows(gtp, "param_plywood") ? seconds : fmax(floor(seconds), 1);
}

static const char *rule(const GtpSeat *gtp, const char *name) {
    const Pairs *rules = gtp->seat.briefing.rules;
    return rules ? pairs_get(rules, name) : NULL;
}

static void send_limits(GtpSeat *gtp) {
    const Pace *pace = &gtp->seat.player->pace;
    if (knows(gtp, "time_settings") && pace->clock != NO_LIMIT && pace->movetime == NO_LIMIT)
        send_command(gtp, FOR_HINT, "time_settings %.10g 0 0", seconds_for(gtp, pace->clock));
    else if (knows(gtp, "time_settings") && pace->movetime != NO_LIMIT)
        send_command(gtp, FOR_HINT, "time_settings 0 %.10g 1",
                     seconds_for(gtp, max64(pace->movetime, 1)));
    if (knows(gtp, "param_mohex") && pace->movetime != NO_LIMIT)
        send_command(gtp, FOR_HINT, "param_mohex max_time %.3f",
                     (double)pace->movetime / 1000 / MOHEX_STRETCH);
    if (knows(gtp, "param_mohex") && pace->nodes != NO_LIMIT)
        send_command(gtp, FOR_HINT, "param_mohex max_games %lld", (long long)pace->nodes);
}

// The user's own lines come last, so that they win.
static void configure(GtpSeat *gtp) {
    const Words *init = &gtp->seat.player->init;
    bool swap = false;
    Error ignored; // the referee has checked the rules
    if (rule(gtp, "Swap"))
        parse_boolean(rule(gtp, "Swap"), "Swap", &swap, &ignored);
    if (knows(gtp, "param_game"))
        send_command(gtp, FOR_HINT, "param_game allow_swap %d", swap);
    send_limits(gtp);
    for (size_t i = 0; i < init->count; i++)
        send_command(gtp, FOR_SETUP, "%s", init->at[i]);
}

static void clear_board(GtpSeat *gtp, int size, int purpose) {
    send_command(gtp, purpose, "boardsize %d %d", size, size);
    send_command(gtp, FOR_HINT, "clear_board");
    gtp->stones = stones_empty(size);
}

// Making a board can be slow, so it is done off the clock, at the size that the game will have
// unless an opening says otherwise.
static void prepare(GtpSeat *gtp) {
    int64_t size = HEX_DEFAULT_SIZE;
    Error ignored;
    bool is_known = rule(gtp, "Size") && parse_integer(rule(gtp, "Size"), "Size", HEX_LEAST_SIZE,
                                                       HEX_MOST_SIZE, &size, &ignored);
    clear_board(gtp, (int)size, is_known ? FOR_SETUP : FOR_TRIAL_SIZE);
    seat_await_ready(&gtp->seat, FAULT_GAME);
}

static void take_move(GtpSeat *gtp, const char *move) {
    HexCell cell;
    Error ignored; // the referee judges the move
    if (!hex_cell_parse(move, gtp->stones.size, &cell, &ignored) ||
        !stones_place(&gtp->stones, cell, gtp->colour, &ignored))
        gtp->stones.size = 0;
    seat_move(&gtp->seat, hex_is_swap(move) ? "swap" : move, NULL);
}

static void take_reply(GtpSeat *gtp, bool success, int purpose, const char *text) {
    if (purpose == FOR_COMMANDS) {
        gtp->commands = words_split(success ? text : "");
        configure(gtp);
        prepare(gtp);
    } else if (!success && purpose == FOR_TRIAL_SIZE) {
        gtp->stones.size = 0;
    } else if (!success && purpose != FOR_HINT) {
        seat_fault(&gtp->seat, REASON_ILLEGAL, purpose == FOR_SETUP ? FAULT_SETUP : FAULT_GAME,
                   "refused '%.100s': %.200s", gtp->replies.command.text, text);
    } else if (purpose == FOR_MOVE) {
        take_move(gtp, text);
    } else if (gtp->seat.state == SEAT_PREPARING && gtp->replies.count == 0) {
        seat_ready(&gtp->seat);
    }
}

static void on_failure(void *context, const char *how) {
    GtpSeat *gtp = context;
    seat_fault(&gtp->seat, REASON_CRASH, gtp->commands.at ? FAULT_GAME : FAULT_EARLY, "%s", how);
}

static void on_line(void *context, char *line) {
    GtpReplies *replies = &((GtpSeat *)context)->replies;
    GtpProgress progress = gtp_replies_read(replies, text_trim(line));
    if (progress == GTP_UNASKED)
        on_failure(context, "answered twice");
    else if (progress == GTP_COMPLETE)
        take_reply(context, replies->success, replies->command.purpose, text_trim(replies->text));
}

static void reset(Seat *seat, bool gently) {
    GtpSeat *gtp = (GtpSeat *)seat;
    gently &= seat->process && gtp->replies.count == 0;
    if (gently)
        channel_send(process_input(seat->process), "quit");
    process_stop(seat->process, gently);
    gtp_replies_clear(&gtp->replies);
    free(gtp->commands.at);
    seat->process = NULL;
    gtp->commands = (Words){0};
}

static void begin(Seat *seat) {
    GtpSeat *gtp = (GtpSeat *)seat;
    const Player *player = seat->player;
    if (seat->process) {
        prepare(gtp);
        return;
    }
    Words argv = {0};
    Error error;
    if (player->options.count > 0)
        error_set(&error, "%sGTP has no option '%s'; send the engine's own command with init=",
                  player->options.at[0].origin, player->options.at[0].name);
    else if (command_split(player->command, &argv, &error))
        seat->process = process_start(
            loop_main(), argv.at, &(ProcessSetup){player->name, gtp, on_line, on_failure}, &error);
    words_clear(&argv);
    if (!seat->process) {
        seat_fault(seat, REASON_CRASH, FAULT_SETUP, "%s", error.text);
        return;
    }
    send_command(gtp, FOR_COMMANDS, "list_commands");
    seat_await_ready(seat, FAULT_SILENT);
}

static bool is_part_of(const Stones *part, const Stones *whole) {
    for (int row = 0; row < part->size; row++)
        for (int col = 0; col < part->size; col++)
            if (part->at[row][col] != HEX_EMPTY && part->at[row][col] != whole->at[row][col])
                return false;
    return part->size == whole->size;
}

// Colours alternate as far as they can, ending with the opponent's, for engines that insist.
static void send_stones(GtpSeat *gtp, const Stones *target) {
    HexCell missing[2][HEX_MOST_SIZE * HEX_MOST_SIZE] = {0};
    int counts[2] = {0, 0}, own = gtp->colour;
    if (!is_part_of(&gtp->stones, target))
        clear_board(gtp, target->size, FOR_SETUP);
    for (int row = 0; row < target->size; row++) {
        for (int col = 0; col < target->size; col++) {
            int colour = target->at[row][col] == hex_symbol(HEX_WHITE);
            if (target->at[row][col] != gtp->stones.at[row][col])
                missing[colour][counts[colour]++] = (HexCell){col, row};
        }
    }
    while (counts[0] + counts[1] > 0) {
        int colour = counts[own] >= counts[!own] ? own : !own;
        send_command(gtp, FOR_STONE, "play %s %s", HEX_COLOUR_NAMES[colour],
                     hex_cell_name(missing[colour][--counts[colour]]).text);
    }
    gtp->stones = *target;
}

static void ask(Seat *seat, const Situation *situation, const Limits *limits) {
    GtpSeat *gtp = (GtpSeat *)seat;
    Stones target;
    Error error;
    if (!stones_from_fen(situation->fen, &target, &gtp->colour, &error)) {
        seat_fault(seat, REASON_CRASH, FAULT_SETUP, "proto=gtp is for Hex: %s", error.text);
        return;
    }
    send_stones(gtp, &target);
    const char *colour = HEX_COLOUR_NAMES[gtp->colour];
    if (limits->time[gtp->colour] != NO_LIMIT && limits->movetime == NO_LIMIT &&
        knows(gtp, "time_left"))
        send_command(gtp, FOR_HINT, "time_left %s %.10g 0", colour,
                     seconds_for(gtp, limits->time[gtp->colour]));
    send_command(gtp, FOR_MOVE, "genmove %s", colour);
}

static void interrupt(Seat *seat) {
    channel_send(process_input(seat->process), "# interrupt");
}

static const SeatKind GTP_SEAT = {sizeof(GtpSeat), begin, ask, reset, .interrupt = interrupt};

PROTO(GTP_SEAT, "gtp", .game = NULL)
