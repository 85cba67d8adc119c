// The lines of the Kalah Game Protocol (KGP), for both its ends.
#pragma once

#include "protocol/base/words.h"
#include "protocol/client/channel.h"

enum { KGP_PORT = 2671, KGP_CLOCK_MS = 5000, KGP_ID_DIGITS = 20, KGP_LINE_LIMIT = 16384 };

#define KGP_TOKEN "auth:token"

// "@8 ", to go before a reply; or "" for a command that had no id.
typedef struct {
    char text[KGP_ID_DIGITS + 3];
} KgpReference;

// `[id][@ref] name arguments`
typedef struct {
    KgpReference id, refers_to;
    const char *name; // "" if there is none
    Words arguments;
    char *first, *rest; // the arguments as two strings, without quotes and escapes
    Words words;        // owns the name and the arguments
} KgpCommand;

KgpCommand kgp_parse(const char *line);
void kgp_command_free(KgpCommand *command);

// Sends `start`, and the text in quotes. The channel may be NULL.
void kgp_send_with_string(Channel *channel, const char *start, const char *text);
void kgp_send_error(Channel *channel, const KgpCommand *command, const char *text);
