// The flags that `analyse`, `openings`, `tune` and `solve` share: a game, its rules, and one
// engine.
#pragma once

#include "adapters/core/arena/roster.h"
#include "adapters/core/cli/flags.h"

// Fill in the first two, and leave the rest 0.
typedef struct {
    bool plays_games, reads_files;
    CommandLine line;
    Roster roster;
    Pairs rules;
    Words files;      // the arguments after the game
    Words rule_names; // known after engine_settings_try,
    double scale;     // and so is this: the score that means odds of 10 to 1
    const char *game, *referee;
    int64_t nodes, depth, movetime, concurrency;
    Player *engine; // with the limits in its time control
} EngineSettings;

// `command` has the command's texts and its own flags. The settings must stay where they are, and
// be freed whatever the outcome.
bool engine_settings_read(EngineSettings *settings, CommandLine command, Words arguments,
                          Error *error);

// Starts the referee and the engine once, so that a setting that they refuse is found before any
// work is done. An option that turns out to be a rule, as in `--option Size=7`, joins the rules.
bool engine_settings_try(EngineSettings *settings, Error *error);

// Fails unless the engine speaks a protocol that has searches outside a game.
bool engine_settings_check_protocol(const EngineSettings *settings, Error *error);

bool engine_settings_is_rule(const EngineSettings *settings, const char *option);

void engine_settings_free(EngineSettings *settings);
