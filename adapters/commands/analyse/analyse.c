// `plywood analyse`: the best moves of positions, and the mistakes of games.
#include <errno.h>
#include <inttypes.h>

#include "adapters/commands/analyse/input.h"
#include "adapters/commands/analyse/write.h"
#include "adapters/core/cli/commands.h"
#include "adapters/core/io/terminal/terminal.h"
#include "protocol/os/file.h"

enum { DEFAULT_MOVETIME = 1000 };

typedef enum { AS_TEXT, AS_JSON, AS_CSV, AS_GAME_FORMAT } Output;
static const char *const OUTPUT_NAMES[] = {"text", "json", "csv"};

typedef struct {
    EngineSettings settings;
    Input input;
    const char *format;
    int64_t multipv;
    bool solve;

    Output output;
    const GameFormat *game_format;
    int64_t searches, games, tests, correct, failures;
    bool output_is_file, output_failed;
} Analyser;

static bool choose_output(Analyser *analyser, Error *error) {
    analyser->game_format = game_format_to_write(analyser->settings.game, analyser->format);
    analyser->input.lines_are_games |= analyser->game_format != NULL;
    int output = analyser->game_format
                     ? AS_GAME_FORMAT
                     : names_choose(NAMES(OUTPUT_NAMES), analyser->format, "format", error);
    analyser->output = (Output)output;
    return output >= 0;
}

static bool read_flags(Analyser *analyser, Words arguments, Error *error) {
    const Flag flags[] = {
        {"format", "FORMAT", "text, json, csv, or one that the game has, such as sgf (text)",
         TEXT_FLAG(&analyser->format)},
        {"multipv", "N", "show the best N moves (1)", INTEGER_FLAG(&analyser->multipv, 1, 1e6)},
        {"solve", "", "prove each position's result, within the limits if any are given",
         SWITCH_FLAG(&analyser->solve)},
        {"games", "", "take each line's moves for a game, and not just the position after them",
         SWITCH_FLAG(&analyser->input.lines_are_games)},
    };
    CommandLine command = {
        "analyse", "GAME [FILE...] [FLAG...]",
        "Finds the best move of each position, and marks the mistakes of each game. Reads\n"
        "positions, records or SGF from the files or standard input. A search takes a second.",
        "plywood analyse kalah games.jsonl --nodes 100000", FLAGS(flags)};
    if (!engine_settings_read(&analyser->settings, command, arguments, error))
        return false;
    Player *engine = analyser->settings.engine;
    if (!time_control_has_limit(&engine->tc) && !analyser->solve)
        engine->tc.movetime = DEFAULT_MOVETIME;
    if (analyser->multipv > 1 || (analyser->multipv && pairs_get(&engine->options, "MultiPV")))
        pairs_set_number(&engine->options, "MultiPV", analyser->multipv);
    const char *lines = pairs_get(&engine->options, "MultiPV");
    return parse_integer(lines ? lines : "1", "MultiPV", 1, INT32_MAX, &analyser->multipv, error) &&
           choose_output(analyser, error);
}

static bool write_job(Analyser *analyser, const AnalysisJob *job, Error *error) {
    if (*job->problem.text)
        return fail(error, "%s", job->problem.text);
    if (analyser->output == AS_GAME_FORMAT)
        return job_write_annotated(stdout, job, analyser->game_format, error);
    if (analyser->output == AS_TEXT)
        job_write_text(stdout, job);
    else
        job_write_data(stdout, job, analyser->games, analyser->output == AS_CSV);
    return true;
}

static void report_failure(Analyser *analyser, const Error *error) {
    analyser->failures++;
    status_line_erase();
    complain(&analyser->settings.line, error, STATUS_FAILED);
}

// A reader that has had enough, such as `head`, needs no message.
static bool flush_output(Analyser *analyser) {
    Error error;
    analyser->output_failed = fflush(stdout) != 0 || ferror(stdout);
    if (analyser->output_failed && errno != EPIPE) {
        error_set_errno(&error, "standard output");
        report_failure(analyser, &error);
    }
    return !analyser->output_failed;
}

static bool on_job(void *context, const AnalysisJob *job) {
    Analyser *analyser = context;
    Error error;
    analyser->games += job->record != NULL;
    analyser->tests += job->best.count > 0;
    analyser->correct += job_is_correct(job);
    if (!analyser->output_is_file) // or it may land on the status line
        status_line_erase();
    if (!write_job(analyser, job, &error)) {
        error_set(&error, "%s: %s", job->place, error.text);
        report_failure(analyser, &error);
    }
    return flush_output(analyser);
}

static void on_search(void *context) {
    Analyser *analyser = context;
    status_line_show("%" PRId64 " positions analysed", ++analyser->searches);
}

static bool start(Analyser *analyser, Error *error) {
    QueueSetup setup = {&analyser->settings,
                        analyser->solve,
                        (size_t)analyser->multipv,
                        analyser,
                        on_job,
                        on_search};
    analyser->input.settings = &analyser->settings;
    return engine_settings_try(&analyser->settings, error) &&
           (analyser->input.queue = queue_new(&setup, error));
}

static int analyse_files(Analyser *analyser) {
    Words paths = analyser->settings.files;
    analyser->output_is_file = !is_stream(NULL);
    if (analyser->output == AS_CSV)
        write_csv_heading(stdout);
    const char *path = paths.count > 0 ? words_take(&paths) : "-";
    while (path && input_read_file(&analyser->input, path))
        path = words_take(&paths);
    bool finished = queue_finish(analyser->input.queue);
    status_line_erase();
    if (analyser->output == AS_TEXT && analyser->tests > 0)
        printf("%" PRId64 " of %" PRId64 " correct\n", analyser->correct, analyser->tests);
    bool ok = !analyser->output_failed && flush_output(analyser) && finished;
    return ok && analyser->failures + analyser->input.skipped == 0 ? STATUS_OK : STATUS_FAILED;
}

static int analyse_command(Words arguments) {
    Analyser analyser = {.settings = {.reads_files = true}, .format = "text"};
    Error error;
    bool valid = read_flags(&analyser, arguments, &error);
    int status =
        command_status(&analyser.settings.line, valid, valid && start(&analyser, &error), &error);
    if (status == STATUS_OK)
        status = analyse_files(&analyser);
    queue_free(analyser.input.queue);
    input_close(&analyser.input);
    engine_settings_free(&analyser.settings);
    return status;
}

SUBCOMMAND(analyse_command, "analyse", NULL, "GAME", "find best moves, and mark a game's mistakes")
