// An engine as a program: its flags, its config file, and its standard input and output.
#include <stdlib.h>
#include <string.h>

#include "config/config.h"
#include "config/locate.h"
#include "engines/core/instruction_set.h"
#include "engines/core/uci/engine.h"
#include "protocol/base/text.h"
#include "protocol/os/standard_streams.h"

static void write_usage(const Service *service) {
    printf("Usage: ply-%s [--config FILE] [COMMAND...]\n\n"
           "%s reads commands from its arguments, or else from standard input.\n\n"
           "  --config FILE  set options from the [options] of an INI file, or of a shipped one\n"
           "  --version      print the version\n"
           "  --help         print this text\n\nCommands:\n",
           service->game, service->name);
    server_write_help(service, stdout);
    printf("\nExample: ply-%s 'position startpos' d 'go movetime 500'\n", service->game);
}

static bool apply_entry(const Service *service, const ConfigEntry *entry, Error *error) {
    if (entry->key && !*entry->section)
        return fail(error, "'%.60s' must come under a heading such as [options]", entry->key);
    if (entry->key)
        return !text_same_name(entry->section, "options") ||
               service->set_option(entry->key, entry->value, error);
    return names_choose(NAMES(CONFIG_SECTIONS), entry->section, "section", error) >= 0;
}

// [engine] is for the players of a match, but it is an easy mistake for [options].
static void warn_of_engine_section(const ConfigEntry *entry) {
    if (!entry->key && text_same_name(entry->section, "engine"))
        fprintf(stderr,
                "%s[engine] is for `plywood match`, and is ignored here: an engine reads only "
                "[options]\n",
                entry->origin);
}

static bool load_options(const Service *service, const char *name, Error *error) {
    if (!name)
        return fail(error, "--config needs a file");
    Config config;
    bool ok = config_load(&config, name, error);
    const char *origin = "";
    for (size_t i = 0; ok && i < config.count; i++) {
        origin = config.entries[i].origin;
        ok = apply_entry(service, &config.entries[i], error);
        warn_of_engine_section(&config.entries[i]);
    }
    ok = (ok && service->has_position(error)) || fail(error, "%s%s", origin, error->text);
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
        write_usage(service);
    else if (text_equal(flag, "--version"))
        printf("%s " PLYWOOD_VERSION "\n", service->name);
    else
        return names_choose(NAMES(FLAGS), flag, "flag", error) >= 0 &&
               fail(error, "flags are written in lower case, unlike '%s'", flag);
    exit(STATUS_OK);
}

static Server *server;
static bool input_has_ended;

// Lines are flushed when input is next looked for, which saves a system call for each. A move
// cannot wait, since a slow command may be queued behind its search.
static void write_line(void *context, const char *line) {
    (void)context;
    puts(line);
    if (text_after(line, "bestmove"))
        fflush(stdout);
}

// Also ends the program once nobody reads its output.
static bool read_input(void *context, bool wait) {
    (void)context;
    if (fflush(stdout) != 0)
        _Exit(STATUS_FAILED);
    if (input_has_ended || server_is_full(server)) {
        if (output_is_closed())
            _Exit(STATUS_OK);
        return false;
    }
    char bytes[16384];
    size_t size = sizeof bytes;
    StreamState state = input_read(bytes, &size, wait);
    if (state == OUTPUT_CLOSED)
        _Exit(STATUS_OK);
    server_queue(server, bytes, size);
    input_has_ended = state == INPUT_ENDED;
    if (input_has_ended)
        server_queue(server, "\n", 1); // the last line may lack its own
    return !input_has_ended;
}

// Obeys `commands`, or standard input if there are none. Returns the exit status.
static int serve(const Service *service, Words commands) {
    input_has_ended = commands.count > 0;
    server = server_new(service, (ServerCallbacks){write_line, read_input});
    survive_failed_writes();
    if (commands.count == 0 && stream_is_terminal(stdin))
        printf("%s " PLYWOOD_VERSION ". Type 'help' for the commands.\n", service->name);
    for (const char *command; (command = words_take(&commands));) {
        server_queue(server, command, strlen(command));
        server_queue(server, "\n", 1);
    }
    server_run(server);
    while (!input_has_ended && !server->has_quit) {
        read_input(NULL, true);
        server_run(server);
    }
    fflush(stdout);
    if (server->quit_cut_search)
        fputs("'quit' cut a search short; leave it out to wait for the answer\n", stderr);
    int status = server->has_refused ? STATUS_FAILED : STATUS_OK;
    server_free(server);
    return status;
}

static const Service *start_fastest_copy(void) {
#ifdef WITH_AVX2_COPY
    const Service *avx2_engine_init(void);
    if (widest_instruction_set() >= SET_AVX2)
        return avx2_engine_init();
#endif
    return engine_init();
}

int main(int argc, char **argv) {
    locate_init(argv[0]);
    const Service *service = start_fastest_copy();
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
