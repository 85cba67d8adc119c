// `plywood check`: tells an author where an engine breaks the protocol.

#include "adapters/check/check_points.h"
#include "adapters/cli/commands.h"
#include "adapters/cli/flags.h"
#include "adapters/cli/shell.h"

typedef struct {
    CommandLine line;
    const char *command, *game, *referee;
    int dialect;
    int64_t patience;
    bool strict;
    Pairs rules;
    Exam exam;
    int passed, failed, warned, skipped;
} Check;

static bool start_engine(Check *check, bool after_handshake) {
    Exam *exam = &check->exam;
    if (!blocking_start(&exam->engine, check->command, (Dialect)check->dialect, &exam->error))
        return false;
    if (!after_handshake)
        return true;
    if (!blocking_await(&exam->engine, REPLY_HANDSHAKEN, HANDSHAKE_MS, &exam->error))
        return false;
    const Pairs *options = &check->line.options;
    for (size_t i = 0; i < options->count; i++)
        if (!driver_set_option(exam->engine.driver, options->at[i].name, options->at[i].value,
                               &exam->error))
            return false;
    blocking_forget(&exam->engine);
    return true;
}

static void show_failure(const Exam *exam) {
    printf("       %s\n", exam->error.text);
    for (int i = 0; i < TRANSCRIPT_LINES; i++)
        if (exam->engine.transcript[i][0])
            printf("         %s\n", exam->engine.transcript[i]);
}

static bool reset_referee(Exam *exam) {
    return !exam->referee || (referee_set_now(exam->referee, NULL, (Words){0}, &exam->error) &&
                              referee_set_now(exam->referee, referee_situation(exam->referee)->fen,
                                              (Words){0}, &exam->error));
}

static void examine(Check *check, const Point *point) {
    Exam *exam = &check->exam;
    if (point->needs_referee && !exam->referee) {
        printf("skip   %s (give --game)\n", point->claim);
        check->skipped++;
        return;
    }
    bool holds = start_engine(check, point != POINTS) && reset_referee(exam) && point->holds(exam);
    bool needed = point->importance == NEEDED_TO_PLAY || check->strict;
    printf("%-6s %s\n", holds ? "ok" : needed ? "FAIL" : "warn", point->claim);
    ++*(holds ? &check->passed : needed ? &check->failed : &check->warned);
    if (!holds)
        show_failure(exam);
    fflush(stdout);
    blocking_close(&exam->engine);
}

// An engine that can name its game is taken to aim at the whole protocol.
static void ask_for_game(Check *check) {
    Exam *exam = &check->exam;
    if (start_engine(check, true)) {
        blocking_send(&exam->engine, "query game");
        if (blocking_await(&exam->engine, REPLY_RESPONSE, exam->patience, &exam->error) &&
            *blocking_word(&exam->engine) && !text_equal(blocking_word(&exam->engine), "none")) {
            check->strict = true;
            if (!check->game)
                check->game = words_append(&check->line.texts, blocking_word(&exam->engine));
        }
    }
    blocking_close(&exam->engine);
}

// For a game that we do not ship, the engine can only be checked against itself.
static bool find_referee(Check *check, bool game_was_given, Error *error) {
    Exam *exam = &check->exam;
    if (!check->referee && !check->game)
        return true;
    const char *command =
        check->referee ? check->referee : engine_of_game(check->game, &check->line.texts);
    exam->referee = referee_new(loop_main(), command, &check->rules);
    if (reset_referee(exam))
        return true;
    if (check->referee || game_was_given)
        return fail(error, "%s", exam->error.text);
    referee_free(exam->referee);
    exam->referee = referee_new(loop_main(), check->command, &check->rules);
    return true;
}

static int examine_all(Check *check) {
    Error error;
    check->exam.patience = (double)check->patience;
    examine(check, POINTS);
    if (check->exam.greeted) {
        bool game_was_given = check->game != NULL;
        ask_for_game(check);
        if (!find_referee(check, game_was_given, &error))
            return complain(&check->line, &error, STATUS_USAGE);
        for (size_t i = 1; i < POINT_COUNT && !loop_interrupted(); i++)
            examine(check, &POINTS[i]);
    }
    printf("\n%d passed, %d failed, %d warnings, %d skipped\n", check->passed, check->failed,
           check->warned, check->skipped);
    if (check->warned > 0 && check->failed == 0)
        puts("It can play in the arena. The warnings are parts of the protocol that it lacks.");
    return check->failed > 0 ? STATUS_FAILED : STATUS_OK;
}

static int check_command(Words arguments) {
    Check check = {.patience = 1000};
    const Flag flags[] = {
        {"engine", "CMD", "the engine, if it is not the argument", TEXT_FLAG(&check.command)},
        {"game", "GAME", "its game, if it does not answer `query game`", TEXT_FLAG(&check.game)},
        {"referee", "CMD", "the engine that knows the rules (ply-GAME)", TEXT_FLAG(&check.referee)},
        {"proto", "ugi|uci", "its dialect (ugi)", CHOICE_FLAG(&check.dialect, DIALECT_NAMES)},
        {"strict", "", "fail on every point, even if it only means to play",
         SWITCH_FLAG(&check.strict)},
        {"patience", "MS", "how long to wait for an immediate answer (1000)",
         INTEGER_FLAG(&check.patience, 1, 600000)},
    };
    check.line = (CommandLine){"check", "CMD [FLAG...]",
                               "Tries an engine on each point of the protocol, and shows the lines "
                               "where it fails:\n< to the engine, > from it.",
                               "plywood check 'python3 my_engine.py' --game hex", FLAGS(flags)};
    Error error;
    bool ok = command_line_read(&check.line, arguments, &error);
    if (ok && check.line.arguments.count > 0)
        check.command = shell_join(check.line.arguments, &check.line.texts);
    ok = ok && (check.command || fail(&error, "which engine? See --help"));
    int status = ok ? examine_all(&check) : complain(&check.line, &error, STATUS_USAGE);
    referee_free(check.exam.referee);
    command_line_free(&check.line);
    return status;
}

SUBCOMMAND(check_command, "check", NULL, "CMD", "show where an engine breaks the protocol")
