#include "adapters/core/cli/commands.h"

#include <stdio.h>
#include <string.h>

#include "config/config.h"
#include "protocol/base/text.h"

enum { MOST_COMMANDS = 32 };

static Subcommand commands[MOST_COMMANDS];
static size_t command_count;

// In the order of their INI sections, then by game, with ANY_GAME last.
static int compare(const Subcommand *a, const Subcommand *b) {
    int order =
        names_find(NAMES(CONFIG_SECTIONS), a->name) - names_find(NAMES(CONFIG_SECTIONS), b->name);
    if (order || !a->game || !b->game)
        return order;
    order = text_equal(a->game, ANY_GAME) - text_equal(b->game, ANY_GAME);
    return order ? order : strcmp(a->game, b->game);
}

void subcommand_register(const Subcommand *command) {
    size_t place = command_count++;
    for (; place > 0 && compare(&commands[place - 1], command) > 0; place--)
        commands[place] = commands[place - 1];
    commands[place] = *command;
}

static void write_rows(FILE *out, const Subcommand *first, size_t count) {
    for (const Subcommand *command = first; command < first + count; command++) {
        int width = fprintf(out, "  %s %s%s", command->name, command->game ? command->game : "",
                            command->arguments);
        fprintf(out, "%*s%s\n", max(22 - width, 1), "", command->help);
    }
}

void subcommands_write_help(void) {
    write_rows(stdout, commands, command_count);
}

// `first` is the first of the commands that share a name and differ by game.
static int run_for_game(const Subcommand *first, Words words) {
    const char *games[MOST_COMMANDS], *game = words_take(&words);
    size_t count = 0;
    for (; first + count < commands + command_count && text_equal(first[count].name, first->name);
         count++)
        games[count] = first[count].game;
    Error error = {"name the game first"};
    if (game && *game != '-') {
        int index = names_choose(NAMES_OF(games, count), game, "game", &error);
        int any = names_find(NAMES_OF(games, count), ANY_GAME);
        if (index >= 0 && index != any)
            return first[index].run(words);
        if (any >= 0)
            return first[any].run((Words){words.at - 1, words.count + 1});
    }
    bool asked = game && (text_equal(game, "--help") || text_equal(game, "-h"));
    FILE *out = asked ? stdout : stderr;
    if (!asked)
        fprintf(out, "plywood %s: %s\n", first->name, error.text);
    fprintf(out, "Usage: plywood %s GAME [FLAG...]\n\n", first->name);
    write_rows(out, first, count);
    fprintf(out, "\nExample:\n  plywood %s %s --help\n", first->name, first->game);
    return asked ? STATUS_OK : STATUS_USAGE;
}

int subcommand_run(Words words) {
    Error error;
    int index =
        names_choose(NAMES_OF(commands, command_count), words_take(&words), "command", &error);
    if (index < 0) {
        fprintf(stderr, "plywood: %s\n", error.text);
        return STATUS_USAGE;
    }
    return commands[index].game ? run_for_game(&commands[index], words)
                                : commands[index].run(words);
}
