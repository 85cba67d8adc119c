#include "adapters/commands/connect/client.h"

#include <math.h>

#include "adapters/core/io/socket.h"
#include "adapters/core/io/terminal/console.h"

enum { SERVER_LINE_LIMIT = 1 << 16 };

void client_finish(Client *client) {
    client_cancel(client);
    client->done = true;
}

void client_fail(Client *client, const char *format, ...) {
    if (client->done)
        return;
    ERROR_FROM_ARGUMENTS(&client->error, format);
    client->failed = true;
    client_finish(client);
}

static void on_line(void *context, char *line) {
    Client *client = context;
    if (!client->done)
        client->on_line(client, line);
}

static void on_end(void *context, const char *problem) {
    Client *client = context;
    if (problem)
        client_fail(client, "the server %s", problem);
    else if (!client->done && client->may_close && client->may_close(client))
        client_finish(client);
    else
        client_fail(client, "the connection was lost before the tournament was over");
}

static void on_engine_move(void *context, const char *problem) {
    Client *client = context;
    if (problem)
        client_fail(client, "cannot move in the server's position: %s", problem);
    else
        client->on_move(client, failsafe_move(client->failsafe));
}

static void on_typed_move(void *client, Seat *seat, const char *move, const Info *info) {
    (void)seat, (void)info;
    ((Client *)client)->on_move(client, move);
}

static void on_resign(void *client, Seat *seat) {
    on_typed_move(client, seat, "resign", NULL);
}

static void on_person_left(void *client, Seat *seat) {
    (void)seat;
    client_fail(client, "you left before the tournament was over");
}

static bool seat_person(Client *client, Error *error) {
    client->person = player_for(client->game);
    client->referee = referee_new(NULL, client->person.command, &client->rules);
    referee_want_drawings(client->referee);
    client->style = (HumanStyle){client->game};
    client->seat = human_seat_new(&client->person, &client->style);
    return await(referee_set(client->referee, NULL, (Words){0}), error);
}

static bool seat_engine(Client *client, Error *error) {
    client->failsafe =
        failsafe_new(client->game, &client->engine, &client->line.options, &client->rules, error);
    client->referee = client->failsafe ? failsafe_referee(client->failsafe) : NULL;
    return client->failsafe != NULL;
}

// The engine starts before we connect, so that a bad setting never takes a seat.
static bool open_connection(Client *client, Error *error) {
    if (!(client->human || client->watch ? seat_person : seat_engine)(client, error))
        return false;
    const char *host = client->host ? client->host : LOOPBACK;
    double wait = client->wait_seconds == NO_LIMIT ? INFINITY : 1000 * (double)client->wait_seconds;
    ChannelSetup setup = {"server", SERVER_LINE_LIMIT, .newline = client->newline,
                          client,   on_line,           on_end};
    client->channel = socket_connect(host, (int)client->port, wait, &setup, error);
    if (client->channel)
        print_line(stdout, "Connected to %s:%d as %s", host, (int)client->port,
                   client->watch ? "a watcher" : client->name);
    return client->channel != NULL;
}

static bool play(Client *client, Error *error) {
    client->on_connected(client);
    loop_until(loop_main(), &client->done, INFINITY);
    if (client->on_end) {
        client->on_end(client);
    } else {
        client_fail(client, "interrupted"); // unless it is done
        if (!client->watch && (client->games > 0 || !client->failed))
            print_line(stdout, "%s: %lld won, %lld lost, %lld drawn",
                       client->failed ? "So far" : "The tournament is over",
                       (long long)client->wins, (long long)client->losses,
                       (long long)client->draws);
    }
    return !client->failed || fail(error, "%s", client->error.text);
}

int client_main(Client *client, bool valid, Error *error) {
    int status = STATUS_OK;
    if (!valid || !open_connection(client, error) || !play(client, error))
        status = complain(&client->line, error, valid ? STATUS_FAILED : STATUS_USAGE);
    channel_close(client->channel);
    failsafe_free(client->failsafe);
    if (client->seat) {
        seat_free(client->seat);
        console_close();
        referee_free(client->referee);
        player_free(&client->person);
    }
    pairs_clear(&client->rules);
    command_line_free(&client->line);
    return status;
}

void client_begin_game(Client *client, const char *side_name, const char *opponent) {
    client_cancel(client);
    if (client->failsafe)
        failsafe_new_game(client->failsafe);
    else
        print_line(stdout, "A new game: you are %s%s%s", side_name, *opponent ? " against " : "",
                   opponent);
}

static bool ask_person(Client *client, const FailsafeRequest *request, Error *error) {
    const Situation *situation = referee_situation(client->referee);
    if (!await(referee_set(client->referee, request->fen, request->moves), error))
        return false;
    if (situation->legal.count == 0)
        return fail(error, "the game is over");
    // Beginning afresh makes the seat draw the last move as the opponent's.
    seat_begin(client->seat, &(GameSetup){0},
               (SeatListener){client, NULL, on_typed_move, on_person_left, on_resign});
    seat_observe(client->seat, situation);
    seat_ask(client->seat, situation, &request->limits, INFINITY);
    return true;
}

void client_ask(Client *client, const FailsafeRequest *request) {
    Error error;
    if (client->failsafe)
        future_then(failsafe_ask(client->failsafe, request), on_engine_move, client);
    else if (!ask_person(client, request, &error))
        on_engine_move(client, error.text);
}

void client_cancel(Client *client) {
    if (client->failsafe)
        failsafe_cancel(client->failsafe);
    else
        client->seat->kind->reset(client->seat, true);
}

void client_end_game(Client *client, Result result, int side, const char *side_name,
                     const char *opponent) {
    client_cancel(client);
    bool won = result == win_for(side), lost = result == win_for(!side);
    client->wins += won;
    client->losses += lost;
    client->draws += result == RESULT_DRAW;
    const char *outcome = won ? "won" : lost ? "lost" : result == RESULT_DRAW ? "drew" : "ended";
    print_line(stdout, "Game %lld: %s as %s%s%s", (long long)++client->games, outcome, side_name,
               *opponent ? " against " : "", opponent);
}
