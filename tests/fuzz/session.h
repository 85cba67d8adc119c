// Runs a real subcommand in this process, with the fuzzer's input as the other side of its talk.
#pragma once

#include "tests/fuzz/fuzz.h"

typedef enum {
    BY_INPUT,  // on standard input, and in the file `input`
    AS_SERVER, // to the subcommand, when it connects
    AS_CLIENT, // by connecting to it
    AS_POST    // the same, as a path and then the body of a well-formed HTTP request
} Delivery;

typedef struct {
    const char *name, *command;
    Delivery delivery;
} Session;

void run_subcommand(const char *command);

// The input's first line names the session. Returns what libFuzzer wants: -1 if it names none.
int run_session(const Session *sessions, size_t count, const uint8_t *data, size_t size);
