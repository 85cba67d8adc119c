#include "adapters/gobblet/client_seat.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/commands/host/host.h"
#include "adapters/commands/host/launch.h"
#include "adapters/gobblet/course.h"

enum { MOVES_IN_A_CLOCK = 20 };

const char *const RESULT_WORDS[3] = {"WHITE", "BLACK", "DRAW"};

void gobblet_tell_moves(GobbletGuest *client, const Situation *situation) {
    for (; client->moves_told < situation->moves.count; client->moves_told++)
        guest_queue(&client->guest, "PLAYED %s", situation->moves.at[client->moves_told]);
}

const char *gobblet_argument(const char *line, const char *keyword) {
    const char *rest = text_after(line, keyword);
    return rest && (!*rest || *rest == ' ') ? rest + strspn(rest, " ") : NULL;
}

static bool is_only(const char *line, const char *word) {
    Words words = words_split(line);
    bool same = words.count <= 1 && text_same_name(words.count ? words.at[0] : "", word);
    free(words.at);
    return same;
}

// Whatever comes before READY, such as a move that was too late, belongs to the last game.
static void on_ready(Guest *guest, const char *line) {
    double left = ((GobbletGuest *)guest)->ready_by - loop_running_ms();
    if (line && is_only(line, "READY")) {
        seat_ready(&guest->seat);
    } else if (!guest->channel) {
        host_disqualify(guest, REASON_CRASH, "%s", guest->departure.text);
    } else if (line && left > 0) {
        guest_await(guest, on_ready, left);
    } else {
        guest_send(guest, "ERROR disqualified: no READY came in time");
        host_disqualify(guest, REASON_TIME, "did not answer START");
        guest_drop(guest, "was sent away");
    }
}

static void announce_game(GobbletGuest *client, int side) {
    const char *opponent = client->guest.seat.setup.opponent;
    client->side = side;
    client->moves_told = 0;
    guest_send(&client->guest, "START %s %s", RESULT_WORDS[side], *opponent ? opponent : "nobody");
}

static void begin(Seat *seat) {
    GobbletGuest *client = (GobbletGuest *)seat;
    const Host *host = client->guest.host;
    double patience = host ? (double)host->settings.move_limit_ms : INFINITY;
    client->ready_by = loop_running_ms() + patience;
    announce_game(client, seat->setup.side);
    guest_await(&client->guest, on_ready, patience);
}

// A READY is left over when a game ended before it began, because the opponent had gone.
static void on_move(Guest *guest, const char *line) {
    if (!line) {
        host_disqualify(guest, REASON_CRASH, "%s", guest->departure.text);
    } else if (is_only(line, "") || is_only(line, "READY")) {
        guest_await(guest, on_move, INFINITY);
    } else {
        char *copy = text_copy(line);
        ((GobbletGuest *)guest)->moves_told++; // a player is not told its own move
        guest_move(guest, text_trim(copy));
        free(copy);
    }
}

static void observe(Seat *seat, const Situation *situation) {
    gobblet_tell_moves((GobbletGuest *)seat, situation);
}

static void ask(Seat *seat, const Situation *situation, const Limits *limits) {
    int64_t clock = limits->time[situation->side];
    int64_t allowed = limits->movetime != NO_LIMIT ? limits->movetime
                      : clock != NO_LIMIT          ? clock / MOVES_IN_A_CLOCK
                                                   : seat->player->tc.timeout;
    guest_send((Guest *)seat, "GO %lld", (long long)allowed);
    guest_await((Guest *)seat, on_move, INFINITY); // the game keeps the time
}

static void end(Seat *seat, Result result) {
    (void)result;
    guest_stop_waiting(seat, true);
}

const SeatKind GOBBLET_CLIENT_SEAT = {sizeof(GobbletGuest), begin,   ask,
                                      guest_stop_waiting,   observe, end};

// A client that we start.

static void on_launched_hello(Guest *guest, const char *line) {
    if (!gobblet_argument(line, "NAME")) {
        host_disqualify(guest, REASON_ILLEGAL, "sent '%.60s' where NAME was due", line);
        return;
    }
    guest_queue(guest, "WELCOME %s", guest->seat.player->name);
    begin(&guest->seat);
}

static void welcome_launched(Guest *guest) {
    guest_send(guest, GOBBLET_BANNER);
    guest_await(guest, on_launched_hello, INFINITY);
}

// A game ends the client. Outside games it stays, and each position is the opening of a new game.
static void launch(Seat *seat) {
    static const LaunchSetup SETUP = {GOBBLET_PORT, {"\r\n", GUEST_LINE_LIMIT}, welcome_launched};
    Guest *guest = (Guest *)seat;
    if (guest->channel) {
        guest_queue(guest, "OVER DRAW maxmoves");
        begin(seat);
    } else {
        guest_launch(guest, &SETUP);
    }
}

// The dialect has moves and no positions. Outside a game, as in a study, the client may be asked
// to move for either side, which takes a new game.
static void ask_launched(Seat *seat, const Situation *situation, const Limits *limits) {
    GobbletGuest *client = (GobbletGuest *)seat;
    if (situation->start && !text_equal(situation->start, GOBBLET_START)) {
        seat_fault(seat, REASON_CRASH, FAULT_SETUP,
                   "proto=manager starts from the empty board: give the opening as moves");
        return;
    }
    if (situation->side != client->side) {
        guest_queue(&client->guest, "OVER DRAW maxmoves");
        announce_game(client, situation->side);
        gobblet_tell_moves(client, situation);
    }
    ask(seat, situation, limits);
}

static void end_launched(Seat *seat, Result result) {
    if (result != RESULT_NONE)
        guest_queue((Guest *)seat, "OVER %s %s", RESULT_WORDS[result],
                    REASON_NAMES[seat->last_reason]);
    guest_end_launch(seat, true);
}

static const SeatKind LAUNCHED_SEAT = {sizeof(GobbletGuest), launch,  ask_launched,
                                       guest_end_launch,     observe, end_launched};

PROTO(LAUNCHED_SEAT, "manager", .game = "gobblet", .submission = &GOBBLET_SUBMISSION)
