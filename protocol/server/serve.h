// The engine's end of the protocol: reads commands, calls the engine, writes the answers.
#pragma once

#include "protocol/message.h"
#include "protocol/option.h"

// What an engine does for each command. One that returns false has refused, and changed nothing.
typedef struct {
    const char *name, *game;
    const char *const *sides; // the names of p1 and p2
    const Option *options;
    size_t option_count;
    void (*option_changed)(const Option *option);
    void (*new_game)(void);
    void (*get_ready)(void);                              // for `isready` between searches
    bool (*set_position)(const Words *fen, Error *error); // NULL for the start position
    void (*drop_position)(void);
    bool (*has_position)(Error *error);
    void (*bench)(void);

    // These are called only while there is a position.
    void (*build)(void);
    bool (*play)(Words moves, Error *error);
    bool (*go)(const Limits *limits, double asked_at, Error *error);
    int (*side_to_move)(void);
    Result (*result)(void);
    void (*write_moves)(FILE *out); // each after a blank
    void (*write_fen)(FILE *out);
    void (*write_score)(FILE *out);
    void (*write_picture)(FILE *out);
    void (*write_evaluation)(FILE *out);
} Service;

bool service_set_option(const Service *service, const char *name, const char *value, Error *error);

// Obeys `commands`, or standard input if there are none. Returns the exit status.
int serve(const Service *service, Words commands);

void serve_write_help(FILE *out);

typedef enum { SIGNAL_NONE, SIGNAL_STOP, SIGNAL_PONDERHIT } Signal;

// For long jobs to call about once a millisecond. With `wait`, blocks until there is a signal.
Signal serve_poll(bool wait);

// Answers to `go`.
void reply_info(const Info *info);
PRINTF_LIKE(1) void reply_note(const char *format, ...);
void reply_solved(const char *verdict);                    // NULL if unsolved
void reply_bestmove(const char *move, const char *ponder); // either may be NULL
void reply_perft_move(const char *move, uint64_t count);
void reply_nodes_searched(uint64_t count);
void reply_speed(uint64_t nodes, double milliseconds);
