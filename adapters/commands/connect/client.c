#include "adapters/commands/connect/client.h"

#include <math.h>

#include "adapters/core/io/socket.h"
#include "adapters/core/io/terminal/console.h"

enum { SERVER_LINE_LIMIT = 1 << 16 };

void client_cancel(Client *client) {
    if (client->failsafe)
        failsafe_cancel(client->failsafe);
    else
        seat_reset(client->person.seat, true);
}

static void end(Client *client, const char *problem) {
    client_cancel(client);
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

bool client_read_settings(Client *client, Words arguments, Error *error) {
    ClientSettings *settings = &client->settings;
    bool ok = command_line_read(&settings->line, arguments, error);
    if (!settings->name)
        settings->name = settings->human ? "Human" : "Plywood";
    return ok && words_end(settings->line.arguments, error);
}

static bool start_engine(Client *client, Error *error) {
    const ClientSettings *settings = &client->settings;
    client->failsafe = failsafe_new(client->dialect.game, &settings->engine,
                                    &settings->line.options, &settings->rules, error);
    client->referee = client->failsafe ? failsafe_referee(client->failsafe) : NULL;
    return client->failsafe != NULL;
}

static bool seat_person(Client *client, Error *error) {
    Person *person = &client->person;
    *person = (Person){player_for(client->dialect.game), {client->dialect.game}};
    person->seat = human_seat_new(&person->player, &person->style);
    client->referee = referee_new(NULL, person->player.command, &client->settings.rules);
    referee_want_drawings(client->referee);
    return await(referee_set(client->referee, NULL, (Words){0}), error);
}

// The engine starts before we connect, so that a bad setting never takes a seat.
static bool open_connection(Client *client, Error *error) {
    const ClientSettings *settings = &client->settings;
    if (!(settings->human || settings->watch ? seat_person : start_engine)(client, error))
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
    bool ok = valid && open_connection(client, error) && play(client, error);
    int status = command_status(&client->settings.line, valid, ok, error);
    channel_close(client->channel);
    failsafe_free(client->failsafe);
    if (client->person.seat) {
        seat_free(client->person.seat);
        console_close();
        referee_free(client->referee);
        player_free(&client->person.player);
    }
    pairs_clear(&client->settings.rules);
    command_line_free(&client->settings.line);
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

static void on_engine_move(void *context, const char *problem) {
    Client *client = context;
    if (problem)
        client_fail(client, "cannot move in the server's position: %s", problem);
    else
        client->dialect.on_move(client, failsafe_move(client->failsafe));
}

static void on_typed(void *context, Seat *seat) {
    Client *client = context;
    if (seat->faulted)
        client_fail(client, "you left before the tournament was over");
    else
        client->dialect.on_move(client, seat->answer.move ? seat->answer.move : "resign");
}

static void ask_person(Client *client, const FailsafeRequest *request) {
    Seat *seat = client->person.seat;
    const Situation *situation = referee_situation(client->referee);
    Error error = {"the game is over"};
    if (!await(referee_set(client->referee, request->fen, request->moves), &error) ||
        situation->legal.count == 0) {
        client_fail(client, "cannot move in the server's position: %s", error.text);
        return;
    }
    // Beginning afresh makes the seat draw the last move as the opponent's.
    seat_begin(seat, &(GameSetup){0}, (SeatEvents){client, NULL, on_typed, on_typed, on_typed});
    seat_observe(seat, situation);
    seat_ask(seat, situation, &request->limits, INFINITY);
}

void client_ask(Client *client, const FailsafeRequest *request) {
    if (client->failsafe)
        future_then(failsafe_ask(client->failsafe, request), on_engine_move, client);
    else
        ask_person(client, request);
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
