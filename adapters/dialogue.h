// A conversation with an engine, for code that reads best as a sequence: send, then wait.
#pragma once

#include "adapters/pairs.h"
#include "protocol/driver.h"

enum { TRANSCRIPT_LINES = 8, HANDSHAKE_MS = 10000 };

typedef struct Heard Heard;

typedef struct {
    Driver *driver;
    Dialect dialect;
    Reply reply; // the last one taken; its kind is REPLY_GONE once the engine has ended
    Heard *current, *first, *last;
    bool any_waiting;
    char transcript[TRANSCRIPT_LINES][120]; // the last lines in both directions, oldest first
} Dialogue;

// Starts the engine and sends the handshake. The dialogue must stay where it is.
bool dialogue_start(Dialogue *dialogue, const char *command, Dialect dialect, Error *error);

// Starts it, waits for the handshake, and sets the options.
bool dialogue_open(Dialogue *dialogue, const char *command, const Pairs *options, Error *error);

void dialogue_close(Dialogue *dialogue);

// Sends a line as it is, and notes it in the transcript.
PRINTF_LIKE(2) void dialogue_say(Dialogue *dialogue, const char *format, ...);

// Empties the transcript.
void dialogue_forget(Dialogue *dialogue);

// Takes the next reply. Returns false if the engine has gone, or none came by the time `until`.
bool dialogue_next(Dialogue *dialogue, double until);

// Skips replies until one of this kind.
bool dialogue_await(Dialogue *dialogue, ReplyKind kind, double milliseconds, Error *error);

// The error for a wait that failed.
bool dialogue_failure(const Dialogue *dialogue, ReplyKind awaited, double milliseconds,
                      Error *error);

// The first word of the last reply's text, or "".
const char *dialogue_word(const Dialogue *dialogue);
