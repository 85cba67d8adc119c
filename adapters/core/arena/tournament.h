// Plays a schedule: starts each game when its players are free, and delivers its record.
#pragma once

#include "adapters/core/arena/schedule/openings.h"
#include "adapters/core/arena/schedule/schedule.h"
#include "adapters/core/arena/schedule/swiss.h"
#include "adapters/core/game/game.h"
#include "protocol/os/affinity.h"

typedef struct {
    const Player *player;
    Seat *seat;  // its only seat, such as a connection; if NULL, it gets as many as it needs
    bool barred; // it forfeits its games from now on, for `fault`
    Fault fault; // if it is barred before play starts, it is recorded as having failed its trial

    // Optional, for its records: see RecordedPlayer.
    Pairs settings;
    char content[17];
    int revision;
} Entrant;

// The result of a game that is decided without play.
typedef struct {
    Result result;
    Reason reason;
    Error detail;
} Award;

typedef struct {
    const char *game, *referee, *id;
    const Pairs *rules;
    Entrant *entrants;
    Schedule schedule;
    Openings *openings;
    int64_t concurrency, max_moves, seed;
    int64_t first_index; // the games before it are left out
    KeyMap played;       // indices to leave out
    json_t *extra;       // optional: keys to add to every record

    // These are optional too.
    Pairs setup;    // for the records: the settings other than the rules, players and rounds
    DoneGames done; // filled by resume_tournament
    Swiss *swiss;   // makes the pairings, if the format is SWISS
    Adjudication adjudication;
    Affinity affinity;
    int64_t wait_ms; // between a game and the next in its slot

    void *context;
    // Returning false stops the tournament with that error. `game` is NULL if it was not played.
    bool (*on_record)(void *context, const Record *record, const GameLoop *game, Error *error);
    // Optional. Decides a game without play, by returning true.
    bool (*award)(void *context, const Fixture *fixture, Award *award);
    // Optional. Whether a game may start now, rather than after others.
    bool (*may_start)(void *context, const Fixture *fixture);
    void (*on_position)(void *context, const GameLoop *game); // optional

    bool closing; // set it to start no more pairs of games
} Tournament;

// Returns false on an error or an interruption. Games in progress are then dropped.
bool tournament_play(Tournament *tournament, Error *error);

// Frees the entrants, the openings, `played`, `setup`, `done` and `extra`.
void tournament_free(Tournament *tournament);
