// The commands that have a file of their own. engine.c has the rest, and the table of them all.
#pragma once

#include "engines/core/search/search.h"
#include "protocol/server/server.h"

// position.c
bool on_position(Server *server, Words words, Error *error);
bool on_moves(Server *server, Words moves, Error *error);
bool has_position(Error *error);
const Position *current_position(void); // once has_position has said so
void drop_position(Server *server);     // until another is given
void await_position(void);              // back to the start position
void follow_options(void);              // after an option has been set

// query.c
bool on_query(Server *server, Words words, Error *error);
void on_picture(Server *server);
void on_eval(Server *server);

// go.c: these listen for `stop` as they work.
bool go(Server *server, const Position *position, const Limits *limits, Error *error);
void run_job(Server *server, void (*job)(Search *search)); // a game's `build` or `prepare`

// progress.c: what a long `go solve` prints while it works, whichever solver it is.
// What has been said so far in one search. Start from {0}.
typedef struct {
    double written_at;
    bool asked_for_hash, asked_for_tables;
} ProgressLog;

// If one is due, an `info` line with the work done and no score; what is proved; and, once each,
// advice. `elapsed` is in milliseconds from the `go`.
void progress_write(ReplyWriter *reply, ProgressLog *log, const Search *search, double elapsed);
void progress_write_proved(ReplyWriter *reply, const Search *search);

// perft.c: prints how many sequences of exactly `depth` moves start with each candidate, and their
// total. Known numbers then test the rules.
void perft_divide(ReplyWriter *reply, Search *search, int64_t depth);

// bench.c: searches the game's fixed positions. The node count changes only when the search does.
void on_bench(Server *server);
