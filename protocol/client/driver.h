// The driver's end of the protocol: starts an engine, sends commands and reads its replies.
#pragma once

#include "protocol/client/process.h"
#include "protocol/message.h"
#include "protocol/option.h"
#include "protocol/os/memory_stream.h"

typedef enum {
    REPLY_ID,
    REPLY_OPTION,
    REPLY_HANDSHAKEN,
    REPLY_READY,
    REPLY_INFO,
    REPLY_NOTE,     // text: what follows `info string`
    REPLY_SOLVED,   // text: the verdict, or "" if unsolved
    REPLY_REFUSAL,  // text: the cause
    REPLY_BESTMOVE, // word: the move
    REPLY_RESPONSE, // text and words: the answer
    REPLY_PERFT,    // text: the total
    REPLY_OTHER,
    REPLY_GONE // text: how the engine ended. Nothing comes after this.
} ReplyKind;

typedef struct {
    ReplyKind kind;
    const char *line, *text;
    Words words;      // of the text
    const char *word; // the first of them, or ""
    Info info;        // what a REPLY_INFO says
} Reply;

// The reply points into `line`.
Reply reply_parse(const char *line, Dialect dialect);
void reply_free(Reply *reply);

// The words that a reply of this kind starts with.
const char *reply_name(ReplyKind kind, Dialect dialect);

// What the engine has said since its search began.
typedef struct {
    Info info;        // the latest figures of its best line; the moves are in `pv`
    char *pv;         // the principal variation: that line's moves, or ""
    char verdict[64]; // of `go solve`, or ""
    Error refusal;    // its first complaint since `position` or `go`, or ""
} SearchReport;

typedef void (*OnReply)(void *context, const Reply *reply);

typedef struct {
    Process *process;
    Reply reply;         // the last one, which lasts until the next
    SearchReport report; // grows with each reply, and is whole at REPLY_BESTMOVE

    // The rest is private.
    Dialect dialect;
    OnReply on_reply;
    void *context;
    Option *options;
    size_t option_count;
    char *line; // of the last reply
    MemoryStream *go_line;
} Driver;

// Has `launch` start the engine, and queues the handshake. Returns NULL if it cannot be started.
Driver *driver_start(Dialect dialect,
                     Process *(*launch)(void *context, ProcessSetup setup, Error *error),
                     OnReply on_reply, void *context, Error *error);

// Safe inside its own callback. `gently` asks the engine to quit first.
void driver_stop(Driver *driver, bool gently);

// NULL unless the engine advertised it in the handshake.
const Option *driver_option(const Driver *driver, const char *name);

// These only queue their commands. Setting an option fails if the handshake rules it out.
bool driver_set_option(Driver *driver, const char *name, const char *value, Error *error);
void driver_set_number(Driver *driver, const char *name, int64_t value); // if the option takes it
void driver_new_game(Driver *driver);
void driver_position(Driver *driver, const char *fen, Words moves); // a NULL fen is the start
void driver_play(Driver *driver, const char *move);
void driver_query(Driver *driver, const char *what);
void driver_line(Driver *driver, const char *line);

// These also send all that is queued.
void driver_flush(Driver *driver);
void driver_ask_ready(Driver *driver);
void driver_interrupt(Driver *driver);

// Sends a position and `go`.
void driver_search(Driver *driver, const char *fen, Words moves, const Limits *limits);
void driver_go(Driver *driver, const Limits *limits); // the same, when the position has been sent
