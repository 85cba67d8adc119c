// The engine's end of the protocol: reads commands, calls the engine, writes the answers.
#pragma once

#include "protocol/server/service.h"

bool service_set_option(const Service *service, const char *name, const char *value, Error *error);

// Obeys `commands`, or standard input if there are none. Returns the exit status.
int serve(const Service *service, Words commands);

void serve_write_help(FILE *out);

typedef enum { SIGNAL_NONE, SIGNAL_STOP, SIGNAL_PONDERHIT } Signal;

// For long jobs to call about once a millisecond. With `wait`, blocks until there is a signal.
Signal serve_poll(bool wait);
