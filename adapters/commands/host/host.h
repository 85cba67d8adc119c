// What our hosts share: a lobby that fills the seats, then the arena's round robin with its
// records and standings. A game's folder adds the words on the wire, as a HostDialect.
#pragma once

#include "adapters/commands/host/seating.h"
#include "adapters/core/arena/progress.h"
#include "adapters/core/arena/roster.h"
#include "adapters/core/cli/flags.h"
#include "adapters/core/io/text/print.h"
#include "adapters/core/records/record_file.h"
#include "adapters/core/records/record_list.h"

typedef struct {
    const char *game;
    Wire wire;
    const char *farewell; // the last line to every client
    const SeatKind *guest_kind;
    Ranking ranking;
    void (*welcome)(Guest *guest); // leads to host_seat, or to another role

    // Optional: for each new game, and for each of the run that is being resumed.
    void (*on_record)(Host *host, const Record *record, const GameLoop *game);
    void (*on_old_record)(Host *host, const Record *record);

    // Optional, and as in a Tournament. The context is the Host.
    bool (*award)(void *host, const Fixture *fixture, Award *award);
    bool (*may_start)(void *host, const Fixture *fixture);
    void (*on_position)(void *host, const GameLoop *game);
} HostDialect;

typedef struct {
    CommandLine line;
    const char *address;
    const char *start; // a fen, or NULL
    int64_t port, seats, rounds, concurrency, max_moves;
    int64_t move_limit_ms; // also judges the local engines
    double wait_seconds;   // for the players, or 0 for no limit
    Roster roster;
    Pairs rules;
    RecordFile out;
} HostSettings;

// A game's own host struct starts with this.
struct Host {
    const HostDialect *dialect;
    HostSettings settings;
    Lobby lobby;
    Seating seating;
    Tournament tournament;
    char id[17];
    RecordList old; // of the run that is being resumed
    Standings standings;
    Progress progress;
    bool finished;
};

// Rows for a table of flags.
// clang-format off
#define HOST_FLAGS(settings)                                                                       \
    {"host", "ADDRESS", "where to listen (127.0.0.1); 0.0.0.0 admits other machines",              \
     TEXT_FLAG(&(settings)->address)},                                                             \
    {"port", "N", "the TCP port; 0 picks a free one", INTEGER_FLAG(&(settings)->port, 0, 65535)},  \
    {"players", "N", "seats in the tournament, local engines included (2)",                        \
     INTEGER_FLAG(&(settings)->seats, 2, MOST_SEATS)},                                             \
    {"rounds", "N", "games that each pair plays with each colour",                                 \
     INTEGER_FLAG(&(settings)->rounds, 1, 10000)},                                                 \
    {"engine", "KEY=VALUE...", "fill a seat with a local engine; keys as in `plywood match`",      \
     GROUP_FLAG(&(settings)->roster, roster_engine_flag)},                                         \
    {"each", "KEY=VALUE...", "the same keys, for every local engine",                              \
     GROUP_FLAG(&(settings)->roster, roster_each_flag)},                                           \
    {"concurrency", "N", "games at once (as many as there are pairs of players)",                  \
     INTEGER_FLAG(&(settings)->concurrency, 1, MOST_SEATS)},                                       \
    {"out", "FILE", "write a record of each game", TEXT_FLAG(&(settings)->out.path)},              \
    {"resume", "", "play what that file lacks, as the players join again under their names",       \
     SWITCH_FLAG(&(settings)->out.resume)},                                                        \
    {"wait", "SECONDS", "then start with whoever has come",                                        \
     REAL_FLAG(&(settings)->wait_seconds, 0.001, 1e9)}
// clang-format on

// Reads the flags of `host->settings.line`, with the [engine NAME], [each] and [rules] sections of
// its INI files.
bool host_read_settings(Host *host, Words arguments, Error *error);

// Listens, waits for the players, plays the tournament, and says farewell.
bool host_run(Host *host, Error *error);

// Reports the error unless `ok`: as one of usage unless the settings were `valid`. Frees the host,
// and returns the exit status.
int host_finish(Host *host, bool valid, bool ok, const Error *error);

// Prints a line among the results.
#define host_say(host, ...) (progress_erase(&(host)->progress), print_line(stdout, __VA_ARGS__))

// Gives the guest a seat, under a safe and unique name. Returns false if none is left.
bool host_seat(Host *host, Guest *guest, const char *nickname);

// The guest loses the game that it is in, and at a host every later one. The text completes "it
// ...".
PRINTF_LIKE(3) void host_disqualify(Guest *guest, Reason reason, const char *format, ...);
