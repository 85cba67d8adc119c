// An engine as the protocol sees it.
#pragma once

#include "protocol/message.h"
#include "protocol/option.h"

typedef struct Server Server;

// What an engine does for each command. One that returns false has refused, and changed nothing.
typedef struct {
    const char *name, *game;
    const char *const *sides; // the names of p1 and p2
    int score_scale;
    const Option *options;
    size_t option_count;
    void (*option_changed)(const Option *option);
    void (*new_game)(void);
    void (*get_ready)(Server *server);                    // for `isready` between searches
    bool (*set_position)(const Words *fen, Error *error); // NULL for the start position
    void (*drop_position)(void);
    bool (*has_position)(Error *error);
    void (*bench)(Server *server);
    void (*write_variant)(FILE *out); // optional: what follows `info string variant`

    // These are called only while there is a position.
    void (*build)(Server *server);
    bool (*play)(Words moves, Error *error);
    bool (*go)(Server *server, const Limits *limits, double asked_at, Error *error);
    int (*side_to_move)(void);
    Result (*result)(void);
    void (*write_moves)(FILE *out); // each after a blank
    void (*write_fen)(FILE *out);
    void (*write_score)(FILE *out);
    uint64_t (*key)(void);
    int (*players)(void);            // 1 or 2
    int (*lead)(void);               // optional
    void (*write_mirror)(FILE *out); // optional
    void (*write_picture)(FILE *out);
    void (*write_evaluation)(FILE *out);
} Service;

bool service_set_option(const Service *service, const char *name, const char *value, Error *error);
