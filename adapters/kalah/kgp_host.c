// `plywood host kgp`: a tournament for clients of the Kalah Game Protocol, in its freeplay mode.
#include <math.h>
#include <stdlib.h>

#include "adapters/commands/host/host.h"
#include "adapters/core/cli/commands.h"
#include "adapters/kalah/board.h"
#include "adapters/kalah/kgp_wire.h"

enum { HELLO_MS = 60000 };

typedef struct {
    Guest guest;
    char name[64];
    int64_t last_id;    // ours are even, since clients use the odd ones
    KgpReference state; // that it is thinking about, or ""
    const char *move;   // its latest for that state, or NULL
    double deadline;    // of its `mode` or of its move, by loop_running_ms
    int64_t missed;     // moves that were made for it in this game
} KgpGuest;

static long long next_id(KgpGuest *client) {
    return client->last_id += 2;
}

static void send_away(KgpGuest *client, const char *cause) {
    kgp_send_with_string(client->guest.channel, "error", cause);
    guest_send(&client->guest, "goodbye");
    guest_drop(&client->guest, "got no seat");
}

// The protocol has the server choose at random for a client that has sent no move.
static void stop_thinking(KgpGuest *client) {
    Seat *seat = &client->guest.seat;
    const Situation *situation = seat->situation;
    guest_send(&client->guest, "%lld%sstop", next_id(client), client->state.text);
    client->state.text[0] = '\0';
    client->deadline = INFINITY;
    if (!client->move) {
        error_set(&seat->remark, "sent no move in time for %lld states, and was given random ones",
                  (long long)++client->missed);
        client->move = situation->legal.at[hash_text(0, situation->fen) % situation->legal.count];
    }
    seat_move(seat, client->move, NULL);
}

// A command without a reference is for the open state. One for a state that is over is ignored.
static bool is_for_state(const KgpGuest *client, const KgpCommand *command) {
    return *client->state.text &&
           (!*command->refers_to.text || text_equal(command->refers_to.text, client->state.text));
}

static void take_move(KgpGuest *client, const KgpCommand *command) {
    Words arguments = command->arguments;
    const char *legal = arguments.count == 1
                            ? situation_legal(client->guest.seat.situation, arguments.at[0])
                            : NULL;
    if (legal)
        client->move = legal;
    else
        kgp_send_error(client->guest.channel, command, "Illegal move");
}

static void take_mode(KgpGuest *client, const char *mode) {
    Guest *guest = &client->guest;
    if (!text_equal(mode, "freeplay")) {
        send_away(client, "Unsupported activity");
    } else if (!host_seat(guest->host, guest, client->name)) {
        send_away(client, "Every seat is taken");
    } else {
        client->deadline = INFINITY;
        guest->player.tc.movetime = guest->host->settings.move_limit_ms;
    }
}

static void obey(KgpGuest *client, const KgpCommand *command) {
    static const char *const UNANSWERED[] = {"", "set", "ok", "error", "pong", "move", "yield"};
    const char *name = command->name;
    if (text_equal(name, "set") && text_equal(command->first, "info:name"))
        snprintf(client->name, sizeof client->name, "%s", command->rest);
    else if (text_equal(name, "mode") && client->guest.role == ROLE_NEWCOMER)
        take_mode(client, command->first);
    else if (text_equal(name, "move") && is_for_state(client, command))
        take_move(client, command);
    else if (text_equal(name, "yield") && is_for_state(client, command))
        stop_thinking(client);
    else if (text_equal(name, "ping"))
        guest_send(&client->guest, "%spong", command->id.text);
    else if (text_equal(name, "goodbye"))
        guest_drop(&client->guest, "said goodbye");
    else if (names_find(NAMES(UNANSWERED), name) < 0)
        kgp_send_error(client->guest.channel, command, "Unknown command");
}

// A client may speak at any time, so this always waits for the next line.
static void on_line(Guest *guest, const char *line) {
    KgpGuest *client = (KgpGuest *)guest;
    KgpCommand command = kgp_parse(line ? line : "");
    obey(client, &command);
    kgp_command_free(&command);
    bool late = guest->channel && (!line || loop_running_ms() >= client->deadline);
    if (late && guest->role == ROLE_NEWCOMER)
        send_away(client, "No mode was requested");
    else if (late && *client->state.text)
        stop_thinking(client);
    if (guest->channel)
        guest_await(guest, on_line, client->deadline - loop_running_ms());
    else if (*client->state.text)
        host_disqualify(guest, REASON_CRASH, "%s", guest->departure.text);
}

static void wait_for(KgpGuest *client, double milliseconds) {
    client->deadline = loop_running_ms() + milliseconds;
    guest_await(&client->guest, on_line, milliseconds);
}

static void welcome(Guest *guest) {
    KgpGuest *client = (KgpGuest *)guest;
    guest_send(guest, "%lld kgp 1 0 1", next_id(client));
    wait_for(client, HELLO_MS);
}

static void begin(Seat *seat) {
    KgpGuest *client = (KgpGuest *)seat;
    client->missed = 0;
    guest_queue(&client->guest, "set game:id \"%lld\"", next_id(client));
    kgp_send_with_string(client->guest.channel, "set game:opponent", seat->setup.opponent);
    seat_ready(seat);
}

// `time:clock` is whole seconds. A shorter limit is not announced, since 0 would say "no time".
static void ask(Seat *seat, const Situation *situation, const Limits *limits) {
    KgpGuest *client = (KgpGuest *)seat;
    char *board = kalah_fen_to_kgp(situation->fen);
    long long id = next_id(client);
    snprintf(client->state.text, sizeof client->state.text, "@%lld ", id);
    client->move = NULL;
    if (limits->movetime >= 1000) {
        guest_queue(&client->guest, "set time:mode relative");
        guest_queue(&client->guest, "set time:clock %lld", (long long)limits->movetime / 1000);
    }
    guest_send(&client->guest, "%lld state %s", id, board);
    free(board);
    wait_for(client, (double)limits->movetime);
}

static void forget_state(Seat *seat, bool gently) {
    (void)gently;
    KgpGuest *client = (KgpGuest *)seat;
    client->state.text[0] = '\0';
    client->deadline = INFINITY;
}

// `game:result` is our own option. A client must ignore one that it does not know.
static void end(Seat *seat, Result result) {
    int side = seat->setup.side;
    forget_state(seat, true);
    if (result != RESULT_NONE)
        guest_send((Guest *)seat, "set game:result \"%s\"",
                   result == RESULT_DRAW     ? "drew"
                   : result == win_for(side) ? "won"
                                             : "lost");
}

static const SeatKind KGP_SEAT = {sizeof(KgpGuest), begin,      ask,
                                  forget_state,     .end = end, .keeps_own_time = true};

static const HostDialect DIALECT = {.game = "kalah",
                                    .wire = {"\r\n", KGP_LINE_LIMIT},
                                    .farewell = "goodbye",
                                    .guest_kind = &KGP_SEAT,
                                    .ranking = RANK_BY_POINTS,
                                    .welcome = welcome};

// The course's game stops at a majority.
static bool set_rules(Pairs *rules, Error *error) {
    const char *pie = pairs_get(rules, "Pie");
    bool swaps = false;
    if (!pairs_get(rules, "Majority"))
        pairs_set(rules, "Majority", "true", "");
    return (!pie || parse_boolean(pie, "Pie", &swaps, error)) &&
           (!swaps || fail(error, "KGP has no swap move, so Pie cannot be played"));
}

static int host_kgp(Words arguments) {
    Host host = {&DIALECT, {.port = KGP_PORT, .rounds = 1, .move_limit_ms = KGP_CLOCK_MS}};
    const Flag flags[] = {
        HOST_FLAGS(&host.settings),
        {"limit", "MS", "the time for a move (5000); raise it when people play",
         INTEGER_FLAG(&host.settings.move_limit_ms, 1, 1e9)},
        {"rules", "NAME=VALUE...", "Holes, Stones, Capture and Majority (on)",
         GROUP_FLAG(&host.settings.rules, add_pair)},
    };
    host.settings.line = (CommandLine){
        "host", "kgp [FLAG...]",
        "Runs a Kalah tournament for clients of the Kalah Game Protocol, on port "
        "2671 unless told\notherwise.",
        "plywood host kgp --engine name=Plywood movetime=1000 --out games.jsonl", FLAGS(flags)};
    channel_log_hide_after(KGP_TOKEN);
    Error error;
    bool valid =
        host_read_settings(&host, arguments, &error) && set_rules(&host.settings.rules, &error);
    return host_finish(&host, valid, valid && host_run(&host, &error), &error);
}

SUBCOMMAND(host_kgp, "host", "kgp", "", "be a Kalah Game Protocol server")
