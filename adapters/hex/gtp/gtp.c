// `plywood gtp`: a Hex engine for HexGui and other GTP controllers.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/cli/commands.h"
#include "adapters/core/cli/repeats.h"
#include "adapters/core/io/text/print.h"
#include "adapters/core/io/text/text_builder.h"
#include "adapters/hex/gtp/session.h"

static void on_arrival(void *context, const char *line) {
    GtpSession *session = context;
    const char *comment = text_after(line + strspn(line, " \t"), "#");
    Words words = words_split(comment ? comment : "");
    if (words.count == 1 && text_equal(words.at[0], "interrupt")) {
        session->interrupted_at = session->host.heard;
        failsafe_interrupt(session->failsafe);
        if (session->analyst)
            engine_interrupt(session->analyst);
    }
    free(words.at);
}

// GTP drops comments and control codes.
static Words command_words(const char *line) {
    char *clean = allocate(strlen(line) + 1, 1), *end = clean;
    for (; *line && *line != '#'; line++)
        if (*line == '\t' || !iscntrl((unsigned char)*line))
            *end++ = *line;
    Words words = words_split(clean);
    free(clean);
    return words;
}

// HexGui needs the blank after the mark, even before an empty reply.
static void send_reply(Channel *host, bool success, const char *id, char *text) {
    channel_queue(host, "%c%s %s", success ? '=' : '?', id, strsep(&text, "\n"));
    while (text)
        channel_queue(host, "%s", strsep(&text, "\n"));
    channel_send(host, "%s", "");
}

static void answer(GtpSession *session, Words command) {
    bool has_id = !command.at[0][strspn(command.at[0], "0123456789")];
    const char *id = has_id ? words_take(&command) : "";
    TextBuilder builder;
    FILE *reply = text_begin(&builder);
    Error error;
    bool success = gtp_execute(session, command, reply, &error);
    char *text = text_end(&builder);
    send_reply(session->host.channel, success, id, success ? text : error.text);
    free(text);
}

static bool serve(void *context, const char *line) {
    GtpSession *session = context;
    Words command = command_words(line);
    if (command.count > 0)
        answer(session, command);
    free(command.at);
    return !session->quitting;
}

// The engine's options Size and Swap also set the first board size and the swap rule.
static bool adopt_options(GtpSession *session, const CommandLine *line, int64_t level,
                          Error *error) {
    const Pairs *options = &line->options;
    pairs_set_all(&session->options, options);
    if (level)
        set_level_option(&session->options, level, &line->given);
    const char *size_text = pairs_get(options, "Size"), *swap_text = pairs_get(options, "Swap");
    int64_t size = HEX_DEFAULT_SIZE;
    bool swap = false;
    if ((size_text &&
         !parse_integer(size_text, "Size", HEX_LEAST_SIZE, HEX_MOST_SIZE, &size, error)) ||
        (swap_text && !parse_boolean(swap_text, "Swap", &swap, error)))
        return false;
    session->history.size = (int)size;
    if (session->allow_swap && swap_text && !swap)
        print_warning("Swap is given twice: --swap counts, not %s", swap_text);
    session->allow_swap |= swap;
    return true;
}

// benzene's twogtp adds this flag to every program's command.
static void rename_log_flag(Words arguments) {
    static char log_flag[] = "--log";
    int index = words_index(arguments, "--logfile-name");
    if (index >= 0)
        arguments.at[index] = log_flag;
}

static int gtp_command(Words arguments) {
    GtpSession session = {FAILSAFE_DEFAULTS, .analysis_ms = 2000, .solve_ms = 60000,
                          .conceded = RESULT_NONE};
    int64_t level = 0;
    const Flag flags[] = {
        FAILSAFE_FLAGS(&session.settings),
        {"level", "N", "strength, from 1 (a child can win) to 10 (10)",
         INTEGER_FLAG(&level, 1, HIGHEST_LEVEL)},
        {"swap", "", "play by the swap rule; the opponent may swap in any case",
         SWITCH_FLAG(&session.allow_swap)},
        {"seed", "N", "make the engine's chance choices repeat",
         INTEGER_FLAG(&session.settings.seed, 0, INT32_MAX)},
        {"analysistime", "MS", "for the values of the moves (2000)",
         INTEGER_FLAG(&session.analysis_ms, 1, 1e9)},
        {"solvetime", "MS", "for the solve button, before it gives up (60000)",
         INTEGER_FLAG(&session.solve_ms, 1, 1e9)},
    };
    CommandLine line = {"gtp", "[FLAG...]",
                        "Plays Hex for HexGui or another GTP controller, over stdin and stdout.",
                        "printf 'boardsize 7\\ngenmove black\\n' | plywood gtp --level 5",
                        FLAGS(flags)};
    rename_log_flag(arguments);
    Error error;
    bool valid = command_line_read(&line, arguments, &error) && words_end(line.arguments, &error) &&
                 adopt_options(&session, &line, level, &error);
    int status = command_status(&line, valid, valid && gtp_start_engine(&session, &error), &error);
    if (status == STATUS_OK)
        stdio_host_run(&session.host, on_arrival, serve, &session);
    failsafe_free(session.failsafe);
    pairs_clear(&session.options);
    command_line_free(&line);
    return status;
}

SUBCOMMAND(gtp_command, "gtp", NULL, "", "be a Hex engine for HexGui")
