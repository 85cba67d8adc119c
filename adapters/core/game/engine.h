// Starts an engine from a command line, and sets its options.
#pragma once

#include "adapters/core/game/seats/player.h"
#include "adapters/core/io/loop.h"
#include "protocol/client/driver.h"

// Starts a command as a user writes it, and sends the handshake. Returns NULL on failure.
Driver *engine_start(struct event_base *base, const char *command, const char *label,
                     Dialect dialect, OnReply on_reply, void *context, Error *error);

// Starts a player, in its folder, sandbox and limits.
Driver *engine_start_player(const Player *player, const Pairs *rules, OnReply on_reply,
                            void *context, Error *error);
Dialect engine_dialect(const Player *player);

// Whether an option that the engine lacks is an error, or is skipped.
typedef enum { ALL_OPTIONS, KNOWN_OPTIONS } WhichOptions;

// Call these after the handshake. An error says where the option was written.
bool engine_set_options(Driver *driver, const Pairs *options, WhichOptions which, Error *error);

// Sends the rules that it knows (which may be NULL), then the player's options and `init` lines.
bool engine_configure(Driver *driver, const Player *player, const Pairs *rules, Error *error);

// People give a rule as an option too, as in `--option Size=7`, and the referee must hear of it.
// This moves such options to the rules. One that is among the rules already keeps its value there.
void move_options_to_rules(Pairs *options, Words rule_names, Pairs *rules);
