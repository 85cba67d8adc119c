// The moderator's half of the conversation with one client, whether it has joined our host or we
// have started it (`proto=moderator`).
#include <math.h>
#include <string.h>

#include "adapters/clobber/moderator.h"
#include "adapters/commands/host/launch.h"

// A client that speaks both handshakes (2014 and 2016) sends no greeting in its first game, so the
// wait for that one is short.
enum { FIRST_GREETING_MS = 2000, TIMEOUT_PENALTY_SECONDS = 10 };

typedef struct {
    Guest guest;
    bool deterministic;
    bool past_handshake; // DETERMINISTIC or STOCHASTIC can no longer come
    bool owes_over;      // it has not answered the last game's OVER
    bool owes_greeting;  // its greeting is late, and may still come before its move
    bool in_game, was_greeted;
    Error greeting;
    int side; // that it has been told
    int64_t games, warnings, most_warnings, patience_ms;
    Symbols symbols;
    double move_ms, max_move_ms, allowed_ms, asked_at;
} ClientSeat;

static const Moderator *moderator_of(const ClientSeat *client) {
    return (const Moderator *)client->guest.host;
}

static void on_nickname(Guest *guest, const char *line) {
    ClientSeat *client = (ClientSeat *)guest;
    const Course *course = &moderator_of(client)->course;
    if (!line || !host_seat(guest->host, guest, line)) {
        if (line)
            host_say(guest->host, "%.40s is turned away: every seat is taken", line);
        guest_send(guest, "DONE");
        guest_drop(guest, "got no seat");
        return;
    }
    client->symbols = course->symbols;
    client->most_warnings = course->warnings;
    client->patience_ms = moderator_of(client)->patience_ms;
    bool human = strcasestr(guest->player.name, HUMAN_MARK);
    guest->player.tc.clock = llround(1000 * (human ? course->human_time : course->game_time));
    client->move_ms = 1000 * (human ? course->human_time : course->move_time);
    client->max_move_ms = 1000 * (human ? course->human_time : course->max_move_time);
}

void clobber_client_welcome(Guest *guest) {
    guest_await(guest, on_nickname, 1000 * moderator_of((ClientSeat *)guest)->course.init_time);
}

bool clobber_client_is_deterministic(const Seat *seat) {
    return seat->kind == &CLOBBER_CLIENT_SEAT && ((const ClientSeat *)seat)->deterministic;
}

static double greeting_patience(const ClientSeat *client) {
    int64_t patience = client->patience_ms;
    return (double)(client->games == 1 ? min64(patience, FIRST_GREETING_MS) : patience);
}

static bool settles_over(ClientSeat *client, const char *line) {
    bool settles = line && client->owes_over && text_equal(line, "OVER");
    client->owes_over &= !settles;
    return settles;
}

// Only a 2014 client sends DETERMINISTIC or STOCHASTIC, so that line is known by its text.
static void on_greeting(Guest *guest, const char *line) {
    ClientSeat *client = (ClientSeat *)guest;
    bool is_kind = line && !client->past_handshake &&
                   (text_equal(line, "DETERMINISTIC") || text_equal(line, "STOCHASTIC"));
    client->past_handshake = true;
    if (is_kind || settles_over(client, line)) {
        client->deterministic |= text_equal(line, "DETERMINISTIC");
        guest_await(guest, on_greeting, greeting_patience(client));
        return;
    }
    client->owes_greeting = !line;
    error_set(&client->greeting, "%s", line ? line : "null");
    seat_ready(&guest->seat);
}

static void announce_game(ClientSeat *client, int side) {
    Guest *guest = &client->guest;
    client->side = side;
    client->games++;
    client->warnings = 0;
    client->in_game = true;
    client->was_greeted = false;
    guest_queue(guest, "START");
    guest_queue(guest, "%s", SIDE_WORDS[side]);
    guest_send(guest, "%s", guest->seat.setup.opponent);
}

static void send_start(ClientSeat *client) {
    announce_game(client, client->guest.seat.setup.side);
    guest_await(&client->guest, on_greeting, greeting_patience(client));
}

// Whatever comes before the answer to OVER belongs to the last game.
static void on_over(Guest *guest, const char *line) {
    ClientSeat *client = (ClientSeat *)guest;
    double left = client->asked_at + (double)client->patience_ms - loop_running_ms();
    if (line && !settles_over(client, line) && left > 0)
        guest_await(guest, on_over, left);
    else
        send_start(client);
}

static void begin(Seat *seat) {
    ClientSeat *client = (ClientSeat *)seat;
    client->asked_at = loop_running_ms();
    if (client->owes_over)
        on_over(&client->guest, "");
    else
        send_start(client);
}

static void pass_on_greeting(ClientSeat *client) {
    if (client->was_greeted)
        return;
    Guest *guest = &client->guest;
    const Seat *other =
        guest->host ? seating_find(&guest->host->seating, guest->seat.setup.opponent)->seat : NULL;
    client->was_greeted = true;
    guest_send(guest, "%s",
               other && other->kind == &CLOBBER_CLIENT_SEAT ? ((ClientSeat *)other)->greeting.text
                                                            : "");
}

static void observe(Seat *seat, const Situation *situation) {
    (void)situation;
    pass_on_greeting((ClientSeat *)seat);
}

static void send_time(ClientSeat *client, double milliseconds) {
    guest_queue(&client->guest, "TIME");
    guest_send(&client->guest, "%.3f", milliseconds / 1000);
}

// A DONE in the middle of a game is how a client hears that it is out.
static void disqualify(ClientSeat *client, const char *line) {
    Guest *guest = &client->guest;
    send_time(client, client->allowed_ms + 1000 * TIMEOUT_PENALTY_SECONDS);
    guest_send(guest, "DONE");
    if (line)
        host_disqualify(guest, REASON_ILLEGAL, "sent '%.60s', which is not a move", line);
    else if (guest->channel)
        host_disqualify(guest, REASON_TIME, "made no move within %.0f ms", client->allowed_ms);
    else
        host_disqualify(guest, REASON_CRASH, "%s", guest->departure.text);
}

static void on_move(Guest *guest, const char *line) {
    ClientSeat *client = (ClientSeat *)guest;
    double elapsed = loop_running_ms() - client->asked_at;
    WireMove move;
    bool is_move = line && wire_read_move(line, &move);
    bool is_over = settles_over(client, line);
    bool is_greeting = line && !is_move && !is_over && client->owes_greeting;
    client->owes_greeting &= is_over;
    if (is_over || is_greeting) {
        guest_await(guest, on_move, client->allowed_ms - elapsed);
        return;
    }
    if (line)
        send_time(client, elapsed);
    if (!is_move)
        disqualify(client, line);
    else if (elapsed > client->move_ms && ++client->warnings > client->most_warnings)
        seat_fault(&guest->seat, REASON_TIME, FAULT_GAME, "passed MOVETIME too often");
    else
        guest_move(guest, wire_move_name(move).text);
}

static void ask_within(ClientSeat *client, const Situation *situation, double allowed_ms) {
    Guest *guest = &client->guest;
    Words moves = situation->moves;
    WireBoard board = wire_read_fen(situation->fen);
    client->allowed_ms = allowed_ms;
    client->asked_at = loop_running_ms();
    guest_queue(guest, "MOVE");
    guest_queue(guest, "%s",
                moves.count ? wire_move_text(wire_move_named(moves.at[moves.count - 1])).text
                            : "--");
    guest_send(guest, "%s", wire_state(&board, client->symbols, "", RESULT_NONE).text);
    guest_await(guest, on_move, allowed_ms);
}

static void ask(Seat *seat, const Situation *situation, const Limits *limits) {
    ClientSeat *client = (ClientSeat *)seat;
    ask_within(client, situation, fmin((double)limits->time[situation->side], client->max_move_ms));
}

static void end(Seat *seat, Result result) {
    ClientSeat *client = (ClientSeat *)seat;
    guest_stop_waiting(seat, true);
    if (!client->in_game)
        return;
    pass_on_greeting(client);
    guest_queue(&client->guest, "OVER");
    guest_send(&client->guest, "%s", result < RESULT_DRAW ? SIDE_WORDS[result] : "DRAW");
    client->in_game = false;
    client->owes_over = true;
}

const SeatKind CLOBBER_CLIENT_SEAT = {.size = sizeof(ClientSeat),
                                      .begin = begin,
                                      .ask = ask,
                                      .reset = guest_stop_waiting,
                                      .observe = observe,
                                      .end = end,
                                      .keeps_own_time = true};

// A client that we start. The game keeps its time, as it does an engine's.

static void on_launched_nickname(Guest *guest, const char *line) {
    (void)line;
    send_start((ClientSeat *)guest);
}

static void welcome_launched(Guest *guest) {
    *(ClientSeat *)guest = (ClientSeat){*guest, .patience_ms = FIRST_GREETING_MS,
                                        .symbols = COURSE_SYMBOLS, .move_ms = INFINITY};
    guest_await(guest, on_launched_nickname, INFINITY);
}

// A game ends the client. Outside games it stays, and is sent one position after another.
static void launch(Seat *seat) {
    static const LaunchSetup SETUP = {COURSE_PORT, {"\n", GUEST_LINE_LIMIT}, welcome_launched};
    if (((Guest *)seat)->channel)
        seat_ready(seat);
    else
        guest_launch((Guest *)seat, &SETUP);
}

// Outside a game, as in a study, it may be asked to move for either side. That takes a new game.
static void change_sides(ClientSeat *client) {
    end(&client->guest.seat, RESULT_DRAW);
    announce_game(client, !client->side);
    pass_on_greeting(client);
    client->owes_greeting = true;
}

static void ask_launched(Seat *seat, const Situation *situation, const Limits *limits) {
    (void)limits;
    ClientSeat *client = (ClientSeat *)seat;
    WireBoard board = wire_read_fen(situation->fen), told = clobber_board_of(seat->setup.rules);
    if (board.rows != told.rows || board.cols != told.cols || board.cols > MOST_COLS) {
        seat_fault(seat, REASON_CRASH, FAULT_SETUP,
                   "a client plays on the board of the rules, with at most %d columns: give "
                   "Rows=%d Cols=%d",
                   MOST_COLS, board.rows, board.cols);
        return;
    }
    if (situation->side != client->side)
        change_sides(client);
    ask_within(client, situation, INFINITY);
}

static void end_launched(Seat *seat, Result result) {
    end(seat, result);
    guest_end_launch(seat, true);
}

static const SeatKind LAUNCHED_SEAT = {sizeof(ClientSeat), launch,  ask_launched,
                                       guest_end_launch,   observe, end_launched};

PROTO(LAUNCHED_SEAT, "moderator", .game = "clobber", .submission = &CLOBBER_SUBMISSION)
