// The driver's end of the protocol: starts an engine, sends commands and reads its replies.
#pragma once

#include "protocol/client/process.h"
#include "protocol/message.h"
#include "protocol/option.h"

typedef enum {
    REPLY_ID,
    REPLY_OPTION,
    REPLY_HANDSHAKEN,
    REPLY_READY,
    REPLY_INFO,
    REPLY_NOTE,     // text: what follows `info string`
    REPLY_SOLVED,   // text: the verdict, or "" if unsolved
    REPLY_REFUSAL,  // text: the cause
    REPLY_BESTMOVE, // words: the move, and perhaps more
    REPLY_RESPONSE, // text and words: the answer
    REPLY_PERFT,    // text: the total
    REPLY_OTHER,
    REPLY_GONE // text: how the engine ended. Nothing comes after this.
} ReplyKind;

typedef struct {
    ReplyKind kind;
    const char *line, *text;
    Words words; // of the text
} Reply;

// The reply points into `line`.
Reply reply_parse(const char *line, Dialect dialect);
void reply_free(Reply *reply);

typedef struct Driver Driver;
typedef void (*OnReply)(void *context, const Reply *reply);

// Starts the engine and sends the handshake. Returns NULL if it cannot be started.
Driver *driver_start(struct event_base *base, char **argv, const char *label, Dialect dialect,
                     OnReply on_reply, void *context, Error *error);

// Safe inside its own callback. `gently` asks the engine to quit first.
void driver_stop(Driver *driver, bool gently);

Process *driver_process(Driver *driver);

// NULL unless the engine advertised it in the handshake.
const Option *driver_option(const Driver *driver, const char *name);

// These only queue their commands. Setting an option fails if the handshake rules it out.
bool driver_set_option(Driver *driver, const char *name, const char *value, Error *error);
void driver_new_game(Driver *driver);
void driver_position(Driver *driver, const char *fen, Words moves); // a NULL fen is the start
void driver_play(Driver *driver, const char *move);
void driver_query(Driver *driver, const char *what);
void driver_line(Driver *driver, const char *line);

// These also send all that is queued.
void driver_flush(Driver *driver);
void driver_ask_ready(Driver *driver);
void driver_go(Driver *driver, const Limits *limits);
void driver_interrupt(Driver *driver);
