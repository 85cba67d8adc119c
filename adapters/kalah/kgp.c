// `plywood connect kgp`: a client of the Kalah Game Protocol, in its freeplay mode.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/commands.h"
#include "adapters/kalah/kgp_desk.h"
#include "adapters/net.h"

enum { KGP_LINE_LIMIT = 16384 };

typedef struct {
    PilotSettings pilot;
    const char *host, *name, *token;
    int64_t port, clock_ms;
    double wait_seconds;
} KgpSettings;

typedef struct {
    const KgpSettings *settings;
    KgpDesk desk;
    bool greeted, done, failed;
    Error error;
} Client;

// `[id][@ref] name arguments`
typedef struct {
    KgpReference id, refers_to;
    Words words;
} Command;

static const char *read_id(const char *text, KgpReference *reference) {
    size_t digits = strspn(text, "0123456789");
    if (digits == 0 || digits > KGP_ID_DIGITS)
        return text;
    snprintf(reference->text, sizeof reference->text, "@%.*s ", (int)digits, text);
    return text + digits;
}

static Command command_parse(const char *line) {
    Command command = {0};
    line = read_id(line + strspn(line, " \t"), &command.id);
    if (*line == '@')
        line = read_id(line + 1, &command.refers_to);
    command.words = words_split(line);
    return command;
}

// Queues `start` and the text as a string argument.
static void queue_with_string(Channel *server, const char *start, const char *text) {
    char *quoted = allocate(2 * strlen(text) + 1, 1), *end = quoted;
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            *end++ = '\\';
        *end++ = *text;
    }
    channel_queue(server, "%s \"%s\"", start, quoted);
    free(quoted);
}

static void greet(Client *client, Words version) {
    const KgpSettings *settings = client->settings;
    Channel *server = client->desk.server;
    const char *major = version.count ? version.at[0] : "";
    if (!text_equal(major, "1")) {
        error_set(&client->error, "the server speaks version '%.20s' of KGP, and not 1", major);
        client->done = client->failed = true;
    } else if (!client->greeted) {
        client->greeted = true;
        queue_with_string(server, "set info:name", settings->name);
        if (settings->token)
            queue_with_string(server, "set auth:token", settings->token);
        channel_send(server, "mode freeplay");
        puts("Connected. The first game may take half a minute to start; Ctrl-C leaves.");
        fflush(stdout);
    }
}

static bool take_state(Client *client, KgpReference id, Words arguments, Error *error) {
    char *text = words_join(arguments);
    KalahBoard board;
    bool ok = kalah_board_from_kgp(text, &board, error) &&
              kgp_desk_open(&client->desk, id, &board, error);
    free(text);
    return ok;
}

static void warn_of_line(const char *line, const char *cause) {
    Error message;
    error_set(&message, "the server sent '%.300s'%s%s", line, *cause ? ": " : "", cause);
    fprintf(stderr, "warning: %s\n", message.text);
}

static bool obey(Client *client, Command command, const char *line, Error *error) {
    const char *name = words_take(&command.words);
    if (!name)
        return !line[strspn(line, " \t")] || fail(error, "there is no command");
    if (text_equal(name, "state"))
        return take_state(client, command.id, command.words, error);
    if (text_equal(name, "kgp"))
        greet(client, command.words);
    else if (text_equal(name, "stop"))
        kgp_desk_stop(&client->desk, command.refers_to);
    else if (text_equal(name, "ping"))
        channel_send(client->desk.server, "%spong", command.id.text);
    else if (text_equal(name, "goodbye"))
        client->done = true;
    else if (text_equal(name, "error"))
        warn_of_line(line, "");
    else if (!text_equal(name, "ok") && !text_equal(name, "set") && !text_equal(name, "pong"))
        return fail(error, "unknown command");
    return true;
}

static void on_line(void *context, char *line) {
    Client *client = context;
    Command command = command_parse(line);
    Error error;
    if (!client->done && !obey(client, command, line, &error)) {
        char *start = text_format("%serror", command.id.text);
        warn_of_line(line, error.text);
        queue_with_string(client->desk.server, start, error.text);
        channel_flush(client->desk.server);
        free(start);
    }
    free(command.words.at);
}

static void on_end(void *context, const char *problem) {
    Client *client = context;
    if (client->done)
        return;
    error_set(&client->error, "the server %s",
              problem ? problem : "closed the connection without a goodbye");
    client->done = client->failed = true;
}

static void converse(Client *client) {
    enum { GREETING_MS = 30000, GLANCE_MS = 1000 };
    double connected_at = now_ms();
    while (!client->greeted && !client->done && !loop_interrupted()) {
        loop_until(loop_main(), &client->done, GLANCE_MS);
        if (!client->greeted && !client->done && now_ms() - connected_at > GREETING_MS)
            on_end(client, "sent no `kgp` greeting; is that the port for KGP over TCP?");
    }
    loop_until(loop_main(), &client->done, INFINITY);
    if (client->failed || loop_interrupted())
        channel_send(client->desk.server, "goodbye");
    printf("Answered %lld states.\n", (long long)client->desk.answered);
}

static bool play(const KgpSettings *settings, const Pairs *options, Error *error) {
    Pilot *pilot = pilot_new("kalah", &settings->pilot, options, NULL, error);
    if (!pilot)
        return false;
    Client *client = allocate(1, sizeof *client);
    client->settings = settings;
    kgp_desk_init(&client->desk, pilot, pilot_limits(&settings->pilot), (double)settings->clock_ms);
    ChannelSetup setup = {"server", KGP_LINE_LIMIT, true, "\r\n", client, on_line, on_end};
    client->desk.server = net_connect(settings->host, (int)settings->port,
                                      1000 * settings->wait_seconds, &setup, &client->error);
    if (client->desk.server)
        converse(client);
    bool ok = client->desk.server && !client->failed;
    *error = client->error;
    channel_close(client->desk.server);
    kgp_desk_free(&client->desk);
    free(client);
    pilot_free(pilot);
    return ok;
}

static int kgp_command(Words arguments) {
    KgpSettings settings = {PILOT_DEFAULTS, LOOPBACK, "Plywood", NULL, 2671, 5000, 10};
    const Flag flags[] = {
        {"host", "HOST", "the server (127.0.0.1)", TEXT_FLAG(&settings.host)},
        {"port", "N", "its TCP port (2671)", INTEGER_FLAG(&settings.port, 1, 65535)},
        {"name", "NAME", "what the server calls you (Plywood)", TEXT_FLAG(&settings.name)},
        {"token", "TEXT", "the secret by which it knows you again", TEXT_FLAG(&settings.token)},
        {"clock", "MS", "what the server allows for a move (5000)",
         INTEGER_FLAG(&settings.clock_ms, 10, 1e9)},
        {"wait", "SECONDS", "keep trying while the server is not up (10)",
         REAL_FLAG(&settings.wait_seconds, 0, 1e9)},
        PILOT_FLAGS(&settings.pilot),
    };
    CommandLine line = {
        "connect", "kgp [FLAG...]",
        "Plays Kalah at a server of the Kalah Game Protocol, until it says goodbye.",
        "plywood connect kgp --name sparring --movetime 500", FLAGS(flags)};
    Error error;
    int status = STATUS_OK;
    if (!command_line_read(&line, arguments, &error) || !words_end(line.arguments, &error))
        status = complain(&line, &error, STATUS_USAGE);
    else if (!play(&settings, &line.options, &error))
        status = complain(&line, &error, STATUS_FAILED);
    command_line_free(&line);
    return status;
}

SUBCOMMAND(kgp_command, "connect", "kgp", "", "play at a Kalah Game Protocol server")
