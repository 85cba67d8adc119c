#include "adapters/core/arena/entrants/description.h"

#include <inttypes.h>
#include <stdlib.h>

#include "adapters/core/cli/shell.h"
#include "adapters/core/io/files/path.h"
#include "adapters/core/io/keymap.h"
#include "protocol/base/text.h"
#include "protocol/os/path.h"

void describe(Pairs *settings, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *value = text_vformat(format, arguments);
    va_end(arguments);
    pairs_add(settings, name, value, "");
    free(value);
}

void describe_number(Pairs *settings, const char *name, int64_t number, int64_t off) {
    if (number != off)
        describe(settings, name, "%" PRId64, number);
}

void player_describe(const Player *player, Pairs *settings) {
    const TimeControl *tc = &player->tc;
    if (!player->folder && !player->failure) {
        describe(settings, "cmd", "%s", player->command);
        describe(settings, "proto", "%s", SEAT_KINDS[player->proto].name);
        if (player->dir)
            describe(settings, "dir", "%s", player->dir);
    }
    if (tc->clock != NO_LIMIT)
        describe(settings, "tc", "%.0" PRId64 "%s%.13g+%.13g", tc->moves, tc->moves ? "/" : "",
                 (double)tc->clock / 1000, (double)tc->increment / 1000);
    if (tc->clock_kind != FAIR_CLOCK)
        describe(settings, "clock", "%s", tc->clock_kind == CPU_CLOCK ? "cpu" : "wall");
    describe_number(settings, "movetime", tc->movetime, NO_LIMIT);
    describe_number(settings, "depth", tc->depth, NO_LIMIT);
    describe_number(settings, "nodes", tc->nodes, NO_LIMIT);
    describe_number(settings, "timemargin", tc->margin, NO_LIMIT);
    describe_number(settings, "memory", player->memory, 0);
    describe_number(settings, "ponder", player->ponders, false);
    describe_number(settings, "restart", player->restarts, false);
    char *init = words_join(player->init);
    if (*init)
        describe(settings, "init", "%s", init);
    free(init);
    for (size_t i = 0; i < player->options.count; i++) {
        char *name = text_format("option.%s", player->options.at[i].name);
        describe(settings, name, "%s", player->options.at[i].value);
        free(name);
    }
}

static char *path_from(const char *dir, const char *name) {
    return dir && !path_is_absolute(name) ? text_format("%s/%s", dir, name) : text_copy(name);
}

// Leaves the hash as it is if there is no such file.
static uint64_t hash_file(uint64_t hash, const char *dir, const char *name) {
    char *path = path_from(dir, name);
    FILE *file = path_kind(path) == PATH_FILE ? fopen(path, "rb") : NULL;
    free(path);
    if (!file)
        return hash;
    for (int byte; (byte = getc_unlocked(file)) != EOF;)
        hash = hash_byte(hash, (unsigned char)byte);
    fclose(file);
    return hash_number(hash, 0);
}

// Of the scripts that the command names, or else of its program. Its other arguments may be files
// that it writes.
static uint64_t hash_program(const Player *player) {
    static const char *const SCRIPTS[] = {".py", ".sh", ".jar", ".java", ".js",
                                          ".rb", ".pl", ".rkt", ".lua",  NULL};
    Words argv = {0};
    uint64_t hash = 0;
    bool ok = command_split(player->command, &argv, &(Error){0});
    for (size_t i = 1; ok && i < argv.count; i++)
        if (path_has_extension(argv.at[i], SCRIPTS))
            hash = hash_file(hash, player->dir, argv.at[i]);
    if (ok && !hash) {
        char *name = path_from(path_has_folder(argv.at[0]) ? player->dir : NULL, argv.at[0]);
        char *found = program_find(name); // on Windows, ./bot is bot.exe
        hash = hash_file(hash, player->dir, found ? found : argv.at[0]);
        free(found);
        free(name);
    }
    words_clear(&argv);
    return hash;
}

uint64_t player_content(const Player *player) {
    return player->fingerprint ? player->fingerprint : hash_program(player);
}
