// What the clients of the course servers share: the connection, whoever chooses the moves (an
// engine or a person), and the line that each game prints.
#pragma once

#include "adapters/core/game/seats/failsafe.h"
#include "adapters/core/game/seats/human_seat.h"
#include "adapters/core/io/text/print.h"

typedef struct Client Client;

typedef struct {
    const char *game, *newline;
    void (*on_line)(Client *client, const char *line);
    void (*on_move)(Client *client, const char *move); // a person's may be "resign"
    void (*on_connected)(Client *client);

    // Optional.
    bool (*may_close)(Client *client); // whether a hang-up now ends the tournament well
    void (*on_end)(Client *client);    // instead of printing the score
} ClientDialect;

typedef struct {
    CommandLine line;
    const char *host, *name;
    int64_t port, wait_seconds;
    bool human, watch;
    FailsafeSettings engine;
    Pairs rules;
} ClientSettings;

typedef struct {
    Player player;
    HumanStyle style;
    Seat *seat;
} Person;

// A game's own client struct starts with this.
struct Client {
    ClientDialect dialect;
    ClientSettings settings;
    Channel *channel;
    Referee *referee;   // free for the game's own use, except while a move is awaited
    Failsafe *failsafe; // chooses the moves; or is NULL, and the person does
    Person person;
    int64_t games, wins, losses, draws;
    Future outcome; // of the tournament
};

#define CLIENT_DEFAULTS .wait_seconds = NO_LIMIT, .engine = FAILSAFE_DEFAULTS

// Rows for a table of flags.
// clang-format off
#define CLIENT_FLAGS(settings)                                                                     \
    {"host", "HOST", "the server's name or address (127.0.0.1)", TEXT_FLAG(&(settings)->host)},    \
    {"port", "N", "its TCP port", INTEGER_FLAG(&(settings)->port, 1, 65535)},                      \
    {"wait", "SECONDS", "give up if the server is not up by then (default: keep trying)",          \
     INTEGER_FLAG(&(settings)->wait_seconds, 0, 1e9)},                                             \
    {"name", "NAME", "the name to play under", TEXT_FLAG(&(settings)->name)},                      \
    {"human", "", "type the moves", SWITCH_FLAG(&(settings)->human)},                              \
    FAILSAFE_FLAGS(&(settings)->engine)
// clang-format on

// Reads the flags of `client->settings.line`, and gives the client a name if it has none.
bool client_read_settings(Client *client, Words arguments, Error *error);

// If the settings are `valid`, plays until client_finish, client_fail or the end of the
// connection; else reports the error as one of usage. Frees the client, and returns the exit
// status.
int client_main(Client *client, bool valid, Error *error);

void client_finish(Client *client);
PRINTF_LIKE(2) void client_fail(Client *client, const char *format, ...);

// `opponent` may be "" if it is not known.
void client_begin_game(Client *client, const char *side_name, const char *opponent);

// Leads to `on_move`. A position that cannot be played from fails the client.
void client_ask(Client *client, const FailsafeRequest *request);
void client_cancel(Client *client);

// Prints the game's line. RESULT_NONE is a result that the server did not make known.
void client_end_game(Client *client, Result result, int side, const char *side_name,
                     const char *opponent);
