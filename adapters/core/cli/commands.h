// The subcommands of `plywood`. Each registers itself, so a new one needs only its own file.
#pragma once

#include "protocol/base/words.h"

typedef struct {
    const char *name;
    const char *game; // the second word, as in `connect clobber`; or NULL if the command reads it
    const char *arguments, *help;
    int (*run)(Words arguments); // gets what follows those words, and returns the exit status
} Subcommand;

// As a subcommand's `game`: it serves every game that has no row of its own, and gets the game's
// name as its first argument.
#define ANY_GAME "GAME"

void subcommand_register(const Subcommand *command);

// SUBCOMMAND(function, name, game, arguments, help), at the end of the function's file.
#define SUBCOMMAND(function, ...)                                                                  \
    __attribute__((constructor)) static void register_##function(void) {                           \
        subcommand_register(&(Subcommand){__VA_ARGS__, function});                                 \
    }

void subcommands_write_help(void);

// Runs the subcommand that the first words name.
int subcommand_run(Words words);
