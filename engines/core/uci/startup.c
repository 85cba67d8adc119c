// An engine's command line: flags, a config file, and commands.
#include "config/config.h"
#include "config/locate.h"
#include "engines/core/game.h"
#include "engines/core/uci/engine.h"
#include "protocol/base/text.h"

static void write_usage(void) {
    printf("Usage: ply-%s [--config FILE] [COMMAND...]\n\n"
           "%s reads commands from its arguments, or else from standard input.\n\n"
           "  --config FILE  set options from the [options] of an INI file, or of a shipped one\n"
           "  --version      print the version\n"
           "  --help         print this text\n\nCommands:\n",
           GAME.name, GAME.title);
    serve_write_help(stdout);
    printf("\nExample: ply-%s 'position startpos' d 'go movetime 500'\n", GAME.name);
}

static bool apply_entry(const Service *service, const ConfigEntry *entry, Error *error) {
    if (entry->key && !*entry->section)
        return fail(error, "'%.60s' must come under a heading such as [options]", entry->key);
    if (entry->key)
        return !text_same_name(entry->section, "options") ||
               service_set_option(service, entry->key, entry->value, error);
    return names_choose(NAMES(CONFIG_SECTIONS), entry->section, "section", error) >= 0;
}

// [engine] is for the players of a match, but it is an easy mistake for [options].
static void warn_of_engine_section(const Config *config, const ConfigEntry *entry) {
    if (!entry->key && text_same_name(entry->section, "engine"))
        fprintf(stderr,
                "%s:%d: [engine] is for `plywood match`, and is ignored here: an engine reads only "
                "[options]\n",
                config->path, entry->line);
}

static bool load_options(const Service *service, const char *name, Error *error) {
    if (!name)
        return fail(error, "--config needs a file");
    Config config;
    bool ok = config_load(&config, name) || fail(error, "%s", config.error);
    int line = 0;
    for (size_t i = 0; ok && i < config.count; i++) {
        line = config.entries[i].line;
        ok = apply_entry(service, &config.entries[i], error);
        warn_of_engine_section(&config, &config.entries[i]);
    }
    ok = ok && service->has_position(error);
    if (!ok && line > 0)
        error_set(error, "%s:%d: %s", config.path, line, error->text);
    config_free(&config);
    return ok;
}

static bool read_flag(const Service *service, const char *flag, Words *rest, Error *error) {
    static const char *const FLAGS[] = {"--config", "--help", "--version"};
    if (text_equal(flag, "--config"))
        return load_options(service, words_take(rest), error);
    if (text_after(flag, "--config="))
        return load_options(service, text_after(flag, "--config="), error);
    if (text_equal(flag, "--help") || text_equal(flag, "-h"))
        write_usage();
    else if (text_equal(flag, "--version"))
        printf("%s " PLYWOOD_VERSION "\n", GAME.title);
    else
        return names_choose(NAMES(FLAGS), flag, "flag", error) >= 0 &&
               fail(error, "flags are written in lower case, unlike '%s'", flag);
    exit(STATUS_OK);
}

// The Makefile renames this for each build of the engine, and engines/dispatch.c calls one of them.
int main(int argc, char **argv) {
    locate_init(argv[0]);
    const Service *service = engine_init();
    Words rest = {argv + 1, (size_t)argc - 1}, commands = {argv + 1, 0};
    Error error;
    for (const char *argument; (argument = words_take(&rest));) {
        if (argument[0] != '-') {
            commands.at[commands.count++] = (char *)argument;
        } else if (!read_flag(service, argument, &rest, &error)) {
            fprintf(stderr, "%s\n", error.text);
            return STATUS_USAGE;
        }
    }
    return serve(service, commands);
}
