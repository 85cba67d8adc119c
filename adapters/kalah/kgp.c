// `plywood connect kgp`: a client of the Kalah Game Protocol, in its freeplay mode.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/commands/connect/client.h"
#include "adapters/core/cli/commands.h"
#include "adapters/kalah/kgp_queue.h"

enum { GREETING_MS = 30000, MOST_SECONDS = 1000000000 };

typedef struct {
    Client client;
    const char *token;
    int64_t clock_ms;
    bool greeted;
    KgpQueue queue; // for an engine

    // For a person, whom the server shows the board as South.
    KgpReference state;
    bool is_asked;
    char opponent[64];
} KgpClient;

static void greet(KgpClient *kgp, const char *major) {
    Client *client = &kgp->client;
    if (!text_equal(major, "1")) {
        client_fail(client, "the server speaks version '%.20s' of KGP, and not 1", major);
    } else if (!kgp->greeted) {
        kgp->greeted = true;
        kgp_send_with_string(client->channel, "set info:name", client->settings.name);
        if (kgp->token)
            kgp_send_with_string(client->channel, "set " KGP_TOKEN, kgp->token);
        channel_send(client->channel, "mode freeplay");
        print_line(stdout, "The first game may take half a minute to start. Ctrl-C leaves.");
    }
}

static void ask_person(KgpClient *kgp, KgpReference state, const KalahBoard *board) {
    char *fen = kalah_board_fen(board, KALAH_SOUTH, false);
    kgp->state = state;
    kgp->is_asked = true;
    client_ask(&kgp->client,
               &(FailsafeRequest){fen, .limits = limits_none(), .deadline_ms = INFINITY});
    free(fen);
}

// KGP has no way to resign but to leave.
static void on_typed_move(Client *client, const char *move) {
    KgpClient *kgp = (KgpClient *)client;
    kgp->is_asked = false;
    if (text_equal(move, "resign")) {
        channel_send(client->channel, "goodbye");
        client_finish(client);
    } else {
        channel_queue(client->channel, "%smove %s", kgp->state.text, move);
        channel_send(client->channel, "%syield", kgp->state.text);
    }
}

static void stop_person(KgpClient *kgp, KgpReference state) {
    if (!kgp->is_asked || !text_equal(state.text, kgp->state.text))
        return;
    kgp->is_asked = false;
    client_cancel(&kgp->client);
    print_line(stdout, "Your time is up, and the server has moved for you");
}

// An option may tell of a game's start or end.
static void tell_person(KgpClient *kgp, const char *name, const char *value) {
    if (text_equal(name, "game:opponent") && *value) {
        snprintf(kgp->opponent, sizeof kgp->opponent, "%s", value);
        client_begin_game(&kgp->client, "South", value);
    } else if (text_equal(name, "game:result")) {
        Result result = text_equal(value, "won")    ? RESULT_P1_WIN
                        : text_equal(value, "lost") ? RESULT_P2_WIN
                                                    : RESULT_DRAW;
        client_end_game(&kgp->client, result, KALAH_SOUTH, "South", kgp->opponent);
    }
}

static bool take_state(KgpClient *kgp, KgpReference id, Words arguments, Error *error) {
    char *text = words_join(arguments);
    KalahBoard board;
    bool ok = kalah_board_from_kgp(text, &board, error) &&
              (kgp->client.settings.human || kgp_queue_add(&kgp->queue, id, &board, error));
    if (ok && kgp->client.settings.human)
        ask_person(kgp, id, &board);
    free(text);
    return ok;
}

// Options that we do not know are ignored, as the specification asks.
static bool take_option(KgpQueue *queue, const char *name, const char *value, Error *error) {
    static const char *const MODES[] = {
        [KGP_UNTIMED] = "none", [KGP_ABSOLUTE] = "absolute", [KGP_RELATIVE] = "relative"};
    if (!*value)
        return true;
    if (text_equal(name, "time:mode")) {
        int mode = names_choose(NAMES(MODES), value, name, error);
        if (mode < 0)
            return false;
        queue->time_mode = (KgpTimeMode)mode;
    } else if (text_equal(name, "time:clock")) {
        double seconds;
        if (!parse_real(value, name, -MOST_SECONDS, MOST_SECONDS, &seconds, error))
            return false;
        queue->announced_ms = 1000 * seconds;
    }
    return true;
}

static bool obey(KgpClient *kgp, KgpCommand command, const char *line, Error *error) {
    const char *name = command.name;
    if (!*name)
        return !line[strspn(line, " \t")] || fail(error, "there is no command");
    if (text_equal(name, "state"))
        return take_state(kgp, command.id, command.arguments, error);
    if (text_equal(name, "set") && !kgp->client.settings.human)
        return take_option(&kgp->queue, command.first, command.rest, error);
    if (text_equal(name, "kgp"))
        greet(kgp, command.first);
    else if (text_equal(name, "set"))
        tell_person(kgp, command.first, command.rest);
    else if (text_equal(name, "stop") && kgp->client.settings.human)
        stop_person(kgp, command.refers_to);
    else if (text_equal(name, "stop"))
        kgp_queue_stop(&kgp->queue, command.refers_to);
    else if (text_equal(name, "ping"))
        channel_send(kgp->client.channel, "%spong", command.id.text);
    else if (text_equal(name, "goodbye"))
        client_finish(&kgp->client);
    else if (text_equal(name, "error"))
        print_warning("the server sent '%.300s'", line);
    else if (!text_equal(name, "ok") && !text_equal(name, "pong"))
        return fail(error, "unknown command");
    return true;
}

static void on_line(Client *client, const char *line) {
    KgpCommand command = kgp_parse(line);
    Error error;
    if (!obey((KgpClient *)client, command, line, &error)) {
        print_warning("the server sent '%.300s': %s", line, error.text);
        kgp_send_error(client->channel, &command, error.text);
    }
    kgp_command_free(&command);
}

static void await_greeting(Client *client) {
    KgpClient *kgp = (KgpClient *)client;
    if (!client->settings.human)
        kgp_queue_init(&kgp->queue, client, (double)kgp->clock_ms);
    if (!loop_until(loop_main(), &client->outcome.settled, GREETING_MS) && !kgp->greeted &&
        !loop_interrupted())
        client_fail(client, "the server sent no `kgp` greeting; is that its TCP port?");
}

// The server says neither when a game ends nor who won, so there is no score to print.
static void leave(Client *client) {
    KgpQueue *queue = &((KgpClient *)client)->queue;
    if (!client->outcome.settled || client->outcome.failed)
        channel_send(client->channel, "goodbye");
    if (client->settings.human)
        return;
    print_line(stdout, "Answered %lld states", (long long)queue->answered);
    kgp_queue_free(queue);
}

static int kgp_command(Words arguments) {
    KgpClient kgp = {
        {{"kalah", "\r\n", on_line, on_typed_move, .on_connected = await_greeting, .on_end = leave},
         {.name = "Plywood", .port = KGP_PORT, CLIENT_DEFAULTS}},
        .clock_ms = KGP_CLOCK_MS};
    Client *client = &kgp.client;
    const Flag flags[] = {
        CLIENT_FLAGS(&client->settings),
        {"token", "TEXT", "the secret by which the server knows you again", TEXT_FLAG(&kgp.token)},
        {"clock", "MS", "what the server allows for a move, unless it says (5000)",
         INTEGER_FLAG(&kgp.clock_ms, 10, 1e9)},
    };
    channel_log_hide_after(KGP_TOKEN);
    client->settings.line = (CommandLine){
        "connect", "kgp [FLAG...]",
        "Plays Kalah at a Kalah Game Protocol server (port 2671), until it says goodbye.",
        "plywood connect kgp --name sparring --movetime 500", FLAGS(flags)};
    Error error;
    return client_main(client, client_read_settings(client, arguments, &error), &error);
}

SUBCOMMAND(kgp_command, "connect", "kgp", "", "play at a Kalah Game Protocol server")
