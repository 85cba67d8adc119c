#include "adapters/commands/connect/client.h"

#include <math.h>

#include "adapters/core/io/socket.h"

enum { SERVER_LINE_LIMIT = 1 << 16 };

static void end(Client *client, const char *problem) {
    mover_cancel(&client->mover);
    if (!client->outcome.settled)
        future_settle(&client->outcome, problem);
}

void client_finish(Client *client) {
    end(client, NULL);
}

void client_fail(Client *client, const char *format, ...) {
    Error problem;
    ERROR_FROM_ARGUMENTS(&problem, format);
    end(client, problem.text);
}

static void on_line(void *context, char *line) {
    Client *client = context;
    if (!client->outcome.settled)
        client->dialect.on_line(client, line);
}

static void on_end(void *context, const char *problem) {
    Client *client = context;
    if (problem)
        client_fail(client, "the server %s", problem);
    else if (!client->outcome.settled && client->dialect.may_close &&
             client->dialect.may_close(client))
        client_finish(client);
    else
        client_fail(client, "the connection was lost before the tournament was over");
}

// The engine starts before we connect, so that a bad setting never takes a seat.
static bool open_connection(Client *client, Error *error) {
    const ClientSettings *settings = &client->settings;
    const char *game = client->dialect.game;
    if (settings->human || settings->watch
            ? !mover_seat_person(&client->mover, game, &settings->rules, error)
            : !mover_start_engine(&client->mover, game, &settings->engine, &settings->line.options,
                                  &settings->rules, error))
        return false;
    const char *host = settings->host ? settings->host : LOOPBACK;
    double wait =
        settings->wait_seconds == NO_LIMIT ? INFINITY : 1000 * (double)settings->wait_seconds;
    ChannelSetup setup = {"server", SERVER_LINE_LIMIT, .newline = client->dialect.newline,
                          client,   on_line,           on_end};
    client->channel = socket_connect(host, (int)settings->port, wait, &setup, error);
    if (client->channel)
        print_line(stdout, "Connected to %s:%d as %s", host, (int)settings->port,
                   settings->watch ? "a watcher" : settings->name);
    return client->channel != NULL;
}

static bool play(Client *client, Error *error) {
    client->dialect.on_connected(client);
    bool ok = await(&client->outcome, error);
    if (client->dialect.on_end) {
        client->dialect.on_end(client);
        return !client->outcome.failed;
    }
    if (!client->settings.watch && (client->games > 0 || ok))
        print_line(stdout, "%s: %lld won, %lld lost, %lld drawn",
                   ok ? "The tournament is over" : "So far", (long long)client->wins,
                   (long long)client->losses, (long long)client->draws);
    return ok;
}

int client_main(Client *client, bool valid, Error *error) {
    int status = STATUS_OK;
    if (!valid || !open_connection(client, error) || !play(client, error))
        status = complain(&client->settings.line, error, valid ? STATUS_FAILED : STATUS_USAGE);
    channel_close(client->channel);
    mover_free(&client->mover);
    pairs_clear(&client->settings.rules);
    command_line_free(&client->settings.line);
    return status;
}

void client_begin_game(Client *client, const char *side_name, const char *opponent) {
    mover_cancel(&client->mover);
    if (client->mover.failsafe)
        failsafe_new_game(client->mover.failsafe);
    else
        print_line(stdout, "A new game: you are %s%s%s", side_name, *opponent ? " against " : "",
                   opponent);
}

static void on_answer(void *context, const char *problem) {
    Client *client = context;
    if (!problem)
        client->dialect.on_move(client, mover_move(&client->mover));
    else if (client->mover.seat && human_seat_left(client->mover.seat))
        end(client, problem);
    else
        client_fail(client, "cannot move in the server's position: %s", problem);
}

void client_ask(Client *client, const FailsafeRequest *request) {
    future_then(mover_ask(&client->mover, request), on_answer, client);
}

void client_end_game(Client *client, Result result, int side, const char *side_name,
                     const char *opponent) {
    mover_cancel(&client->mover);
    bool won = result == win_for(side), lost = result == win_for(!side);
    client->wins += won;
    client->losses += lost;
    client->draws += result == RESULT_DRAW;
    const char *outcome = won ? "won" : lost ? "lost" : result == RESULT_DRAW ? "drew" : "ended";
    print_line(stdout, "Game %lld: %s as %s%s%s", (long long)++client->games, outcome, side_name,
               *opponent ? " against " : "", opponent);
}
