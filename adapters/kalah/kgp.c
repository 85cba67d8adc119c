// `plywood connect kgp`: a client of the Kalah Game Protocol, in its freeplay mode.
#include <stdlib.h>
#include <string.h>

#include "adapters/commands/connect/client.h"
#include "adapters/core/cli/commands.h"
#include "adapters/kalah/kgp_person.h"
#include "adapters/kalah/kgp_queue.h"

enum { GREETING_MS = 30000, MOST_SECONDS = 1000000000 };

typedef struct {
    Client client;
    const char *token;
    int64_t clock_ms;
    KgpQueue queue;   // for an engine
    KgpPerson person; // or for a person
    bool greeted;
} KgpClient;

static void greet(KgpClient *kgp, Words version) {
    Client *client = &kgp->client;
    const char *major = version.count ? version.at[0] : "";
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

static bool take_state(KgpClient *kgp, KgpReference id, Words arguments, Error *error) {
    char *text = words_join(arguments);
    KalahBoard board;
    bool ok = kalah_board_from_kgp(text, &board, error) &&
              (kgp->client.settings.human || kgp_queue_add(&kgp->queue, id, &board, error));
    if (ok && kgp->client.settings.human)
        kgp_person_ask(&kgp->person, id, &board);
    free(text);
    return ok;
}

// A word may also come as a string in quotes. Edits the text in place.
static const char *unquoted(char *text) {
    text += *text == '"';
    text[strcspn(text, "\"")] = '\0';
    return text;
}

// Options that we do not know are ignored, as the specification asks.
static bool take_option(KgpQueue *queue, Words arguments, Error *error) {
    static const char *const MODES[] = {
        [KGP_UNTIMED] = "none", [KGP_ABSOLUTE] = "absolute", [KGP_RELATIVE] = "relative"};
    if (arguments.count < 2)
        return true;
    const char *name = unquoted(arguments.at[0]), *value = unquoted(arguments.at[1]);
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
    const char *name = words_take(&command.words);
    if (!name)
        return !line[strspn(line, " \t")] || fail(error, "there is no command");
    if (text_equal(name, "state"))
        return take_state(kgp, command.id, command.words, error);
    if (text_equal(name, "set") && !kgp->client.settings.human)
        return take_option(&kgp->queue, command.words, error);
    if (text_equal(name, "kgp"))
        greet(kgp, command.words);
    else if (text_equal(name, "set"))
        kgp_person_hear(&kgp->person, command.words);
    else if (text_equal(name, "stop") && kgp->client.settings.human)
        kgp_person_stop(&kgp->person, command.refers_to);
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
        char *start = text_format("%serror", command.id.text);
        print_warning("the server sent '%.300s': %s", line, error.text);
        kgp_send_with_string(client->channel, start, error.text);
        free(start);
    }
    free(command.words.at);
}

static void on_typed_move(Client *client, const char *move) {
    kgp_person_move(&((KgpClient *)client)->person, move);
}

static void await_greeting(Client *client) {
    KgpClient *kgp = (KgpClient *)client;
    kgp->person.client = client;
    if (!client->settings.human)
        kgp_queue_init(&kgp->queue, client->mover.failsafe, client->channel,
                       failsafe_limits(&client->settings.engine), (double)kgp->clock_ms);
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
         {.name = "Plywood", CLIENT_DEFAULTS}},
        .clock_ms = KGP_CLOCK_MS};
    Client *client = &kgp.client;
    const Flag flags[] = {
        CLIENT_FLAGS(&client->settings),
        {"token", "TEXT", "the secret by which the server knows you again", TEXT_FLAG(&kgp.token)},
        {"clock", "MS", "what the server allows for a move, unless it says (5000)",
         INTEGER_FLAG(&kgp.clock_ms, 10, 1e9)},
    };
    channel_log_hide_after(KGP_TOKEN);
    client->settings.port = KGP_PORT;
    client->settings.line = (CommandLine){
        "connect", "kgp [FLAG...]",
        "Plays Kalah at a Kalah Game Protocol server (port 2671), until it says goodbye.",
        "plywood connect kgp --name sparring --movetime 500", FLAGS(flags)};
    Error error;
    bool valid = command_line_read(&client->settings.line, arguments, &error) &&
                 words_end(client->settings.line.arguments, &error);
    return client_main(client, valid, &error);
}

SUBCOMMAND(kgp_command, "connect", "kgp", "", "play at a Kalah Game Protocol server")
