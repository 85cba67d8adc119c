// `proto=gtp`: a Hex engine that speaks GTP, such as MoHex.
// The engine is told the stones that it lacks, never the moves. So set-up positions need nothing
// special, and it does not matter which meaning of swap the engine has.
#include "adapters/hex/gtp/seat.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/core/game/engine.h"
#include "protocol/base/text.h"

void gtp_seat_send(GtpSeat *gtp, int purpose, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *command = text_vformat(format, arguments);
    va_end(arguments);
    GtpCommand *sent = &ARRAY_PUSH(gtp->unanswered, gtp->unanswered_count);
    sent->purpose = purpose;
    snprintf(sent->text, sizeof sent->text, "%.100s", command);
    channel_send(process_input(gtp->seat.process), "%s", command);
    free(command);
}

bool gtp_seat_knows(const GtpSeat *gtp, const char *command) {
    return names_find(NAMES_OF(gtp->commands.at, gtp->commands.count), command) >= 0;
}

static const char *rule(const GtpSeat *gtp, const char *name) {
    const Pairs *rules = gtp->seat.setup.rules;
    return rules ? pairs_get(rules, name) : NULL;
}

// The user's own lines come last, so that they win.
static void configure(GtpSeat *gtp) {
    const Words *init = &gtp->seat.player->init;
    bool swap = false;
    Error ignored; // the referee has checked the rules
    if (rule(gtp, "Swap"))
        parse_boolean(rule(gtp, "Swap"), "Swap", &swap, &ignored);
    if (gtp_seat_knows(gtp, "param_game"))
        gtp_seat_send(gtp, FOR_LIMIT, "param_game allow_swap %d", swap);
    gtp_seat_send_limits(gtp);
    for (size_t i = 0; i < init->count; i++)
        gtp_seat_send(gtp, FOR_SETUP, "%s", init->at[i]);
}

// Hex programs expect two numbers. Those that keep to the standard take one.
static void send_size(GtpSeat *gtp, int size) {
    if (gtp->size_is_one_number)
        gtp_seat_send(gtp, FOR_SIZE, "boardsize %d", size);
    else
        gtp_seat_send(gtp, FOR_SIZE, "boardsize %d %d", size, size);
    gtp->stones = stones_empty(size);
}

// Making a board can be slow, so it is done off the clock, at the size that the game will have
// unless an opening says otherwise.
static void prepare(GtpSeat *gtp) {
    int size = HEX_DEFAULT_SIZE;
    Error ignored;
    if (rule(gtp, "Size"))
        hex_size_parse(rule(gtp, "Size"), "Size", &size, &ignored);
    send_size(gtp, size);
    seat_await_ready(&gtp->seat, FAULT_GAME);
}

// Colours alternate as far as they can, ending with the opponent's, for engines that insist.
static void send_stones(GtpSeat *gtp) {
    const Stones *position = &gtp->position;
    HexCell missing[2][HEX_MOST_SIZE * HEX_MOST_SIZE] = {0};
    int counts[2] = {0, 0}, own = gtp->colour;
    for (int row = 0; row < position->size; row++) {
        for (int col = 0; col < position->size; col++) {
            int colour = position->at[row][col] == hex_symbol(HEX_WHITE);
            if (position->at[row][col] != gtp->stones.at[row][col])
                missing[colour][counts[colour]++] = (HexCell){col, row};
        }
    }
    while (counts[0] + counts[1] > 0) {
        int colour = counts[own] >= counts[!own] ? own : !own;
        gtp_seat_send(gtp, FOR_STONE, "play %s %s", HEX_COLOUR_NAMES[colour],
                      hex_cell_name(missing[colour][--counts[colour]]).text);
    }
    gtp->stones = *position;
}

static void ask_for_move(GtpSeat *gtp) {
    send_stones(gtp);
    gtp_seat_send_clock(gtp);
    gtp_seat_send(gtp, FOR_MOVE, "genmove %s", HEX_COLOUR_NAMES[gtp->colour]);
}

static void report_refusal(GtpSeat *gtp, Severity severity, const char *text) {
    seat_fault(&gtp->seat, REASON_ILLEGAL, severity, "refused '%.100s': %.200s", gtp->answered.text,
               text);
}

static void take_size_reply(GtpSeat *gtp, bool success, const char *text) {
    bool preparing = gtp->seat.state == SEAT_PREPARING;
    if (success) {
        gtp_seat_send(gtp, FOR_TIDINESS, "clear_board");
        if (!preparing)
            ask_for_move(gtp);
        return;
    }
    gtp->size_is_one_number = !gtp->size_is_one_number;
    if (gtp->size_is_one_number)
        send_size(gtp, gtp->stones.size);
    else if (preparing && !rule(gtp, "Size")) // the size was only a guess
        gtp->stones.size = 0;
    else
        report_refusal(gtp, FAULT_SETUP, text);
}

static HexName first_empty_cell(const Stones *stones) {
    int index = 0;
    while (stones->at[index / stones->size][index % stones->size] != HEX_EMPTY)
        index++;
    return hex_cell_name((HexCell){index % stones->size, index / stones->size});
}

// Some engines pass once the game is decided, for either side. Hex has no pass, but an extra stone
// never hurts, so one is placed for the engine and the game goes on.
static void take_move(GtpSeat *gtp, const char *move) {
    HexCell cell;
    Error ignored; // the referee judges the move
    if (!hex_cell_parse(move, gtp->stones.size, &cell, &ignored) ||
        !stones_place(&gtp->stones, cell, gtp->colour, &ignored))
        gtp->stones.size = 0;
    if (text_same_name(move, "pass")) {
        error_set(&gtp->seat.remark, "passed, and a stone was placed for it");
        seat_move(&gtp->seat, first_empty_cell(&gtp->position).text, NULL);
    } else {
        seat_move(&gtp->seat, hex_is_swap(move) ? "swap" : move, NULL);
    }
}

static void finish_preparing(GtpSeat *gtp) {
    if (gtp_seat_lacks_clock(gtp))
        seat_fault(&gtp->seat, REASON_ILLEGAL, FAULT_SETUP,
                   "it takes neither `time_settings` nor `time_left`, so it cannot be told tc=; "
                   "use movetime=, or init= with its own command");
    else
        seat_ready(&gtp->seat);
}

static void take_reply(GtpSeat *gtp) {
    gtp->answered = gtp->unanswered[0];
    memmove(gtp->unanswered, gtp->unanswered + 1, --gtp->unanswered_count * sizeof(GtpCommand));
    int purpose = gtp->answered.purpose;
    bool success = gtp->reply[0] == '=';
    const char *text = text_trim(gtp->reply + 1);
    gtp->reply[0] = '\0';
    if (purpose == FOR_COMMANDS) {
        gtp->commands = words_split(success ? text : "");
        configure(gtp);
        prepare(gtp);
    } else if (purpose == FOR_SIZE) {
        take_size_reply(gtp, success, text);
    } else if (purpose == FOR_LIMIT || purpose == FOR_TIME_SETTINGS ||
               purpose == FOR_TRIAL_TIME_LEFT) {
        gtp_seat_take_limit_reply(gtp, success, text);
    } else if (!success && purpose != FOR_TIDINESS) {
        report_refusal(gtp, purpose == FOR_SETUP ? FAULT_SETUP : FAULT_GAME, text);
    } else if (purpose == FOR_MOVE) {
        take_move(gtp, text);
        return;
    }
    if (gtp->seat.state == SEAT_PREPARING && gtp->unanswered_count == 0)
        finish_preparing(gtp);
}

static void on_failure(void *context, const char *how) {
    GtpSeat *gtp = context;
    seat_fault(&gtp->seat, REASON_CRASH, gtp->commands.at ? FAULT_GAME : FAULT_EARLY, "%s", how);
}

// A reply starts with '=' or '?' and ends with an empty line. What comes between replies, such as a
// banner, is skipped.
static void on_line(void *context, char *line) {
    GtpSeat *gtp = context;
    size_t used = strlen(gtp->reply);
    line = text_trim(line);
    if (used == 0 && *line != '=' && *line != '?')
        return;
    if (gtp->unanswered_count == 0)
        on_failure(gtp, "answered twice");
    else if (*line)
        snprintf(gtp->reply + used, sizeof gtp->reply - used, "%s ", line);
    else
        take_reply(gtp);
}

static void reset(Seat *seat, bool gently) {
    GtpSeat *gtp = (GtpSeat *)seat;
    gently &= seat->process && gtp->unanswered_count == 0;
    if (gently)
        channel_send(process_input(seat->process), "quit");
    process_stop(seat->process, gently);
    free(gtp->unanswered);
    gtp->unanswered = NULL;
    gtp->unanswered_count = 0;
    gtp->reply[0] = '\0';
    free(gtp->commands.at);
    seat->process = NULL;
    gtp->commands = (Words){0};
}

static void start_process(GtpSeat *gtp) {
    Seat *seat = &gtp->seat;
    ProcessSetup setup = {seat->player->name, gtp, on_line, on_failure};
    Error error;
    if (!(seat->process = launch_player(seat->player, seat->setup.rules, setup, &error))) {
        seat_setup_fault(seat, error.text);
        return;
    }
    gtp_seat_send(gtp, FOR_COMMANDS, "list_commands");
    seat_await_ready(seat, FAULT_SILENT);
}

static void begin(Seat *seat) {
    const Pairs *options = &seat->player->options;
    if (options->count > 0)
        seat_fault(seat, REASON_CRASH, FAULT_SETUP,
                   "%sGTP has no option '%s'; send the engine's own command with init=",
                   options->at[0].origin, options->at[0].name);
    else if (seat->process)
        prepare((GtpSeat *)seat);
    else
        start_process((GtpSeat *)seat);
}

static bool is_part_of(const Stones *part, const Stones *whole) {
    for (int row = 0; row < part->size; row++)
        for (int col = 0; col < part->size; col++)
            if (part->at[row][col] != HEX_EMPTY && part->at[row][col] != whole->at[row][col])
                return false;
    return part->size == whole->size;
}

static void ask(Seat *seat, const Situation *situation, const Limits *limits) {
    GtpSeat *gtp = (GtpSeat *)seat;
    Error error;
    gtp->limits = *limits;
    if (!stones_from_fen(situation->fen, &gtp->position, &gtp->colour, &error))
        seat_fault(seat, REASON_CRASH, FAULT_SETUP, "proto=gtp is for Hex: %s", error.text);
    else if (is_part_of(&gtp->stones, &gtp->position))
        ask_for_move(gtp);
    else
        send_size(gtp, gtp->position.size); // whose reply leads to ask_for_move
}

static void interrupt(Seat *seat) {
    channel_send(process_input(seat->process), "# interrupt");
}

static const SeatKind GTP_SEAT = {sizeof(GtpSeat), begin, ask, reset, .interrupt = interrupt};

PROTO(GTP_SEAT, "gtp", .game = NULL)
