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
    Check check;
    int passed, failed, warned, skipped;
} Checker;

static bool start_engine(Checker *checker, bool after_handshake) {
    Check *check = &checker->check;
    if (!blocking_start(&check->engine, checker->command, (Dialect)checker->dialect, &check->error))
        return false;
    if (!after_handshake)
        return true;
    if (!blocking_await(&check->engine, REPLY_HANDSHAKEN, HANDSHAKE_MS, &check->error) ||
        !engine_set_options(check->engine.driver, &checker->line.options, ALL_OPTIONS,
                            &check->error))
        return false;
    blocking_forget(&check->engine);
    return true;
}

static void show_failure(const Check *check) {
    printf("       %s\n", check->error.text);
    for (int i = 0; i < TRANSCRIPT_LINES; i++)
        if (check->engine.transcript[i][0])
            printf("         %s\n", check->engine.transcript[i]);
}

static bool reset_referee(Check *check) {
    return !check->referee ||
           (referee_set_now(check->referee, NULL, (Words){0}, &check->error) &&
            referee_set_now(check->referee, referee_situation(check->referee)->fen, (Words){0},
                            &check->error));
}

static void test_point(Checker *checker, const CheckPoint *point) {
    Check *check = &checker->check;
    if (point->needs_referee && !check->referee) {
        printf("skip   %s (give --game)\n", point->claim);
        checker->skipped++;
        return;
    }
    bool holds =
        start_engine(checker, point != POINTS) && reset_referee(check) && point->holds(check);
    bool needed = point->importance == NEEDED_TO_PLAY || checker->strict;
    printf("%-6s %s\n", holds ? "ok" : needed ? "FAIL" : "warn", point->claim);
    ++*(holds ? &checker->passed : needed ? &checker->failed : &checker->warned);
    if (!holds)
        show_failure(check);
    fflush(stdout);
    blocking_close(&check->engine);
}

// An engine that answers `query game` is held to the whole protocol, as with --strict.
static void ask_for_game(Checker *checker) {
    Check *check = &checker->check;
    if (start_engine(checker, true)) {
        blocking_send(&check->engine, "query game");
        if (blocking_await(&check->engine, REPLY_RESPONSE, check->patience, &check->error) &&
            *check->engine.reply.word && !text_equal(check->engine.reply.word, "none")) {
            checker->strict = true;
            if (!checker->game)
                checker->game = words_append(&checker->line.texts, check->engine.reply.word);
        }
    }
    blocking_close(&check->engine);
}

// If there is no ply-GAME for its game, the engine can only be checked against itself.
static bool find_referee(Checker *checker, bool game_was_given, Error *error) {
    Check *check = &checker->check;
    if (!checker->referee && !checker->game)
        return true;
    const char *command =
        checker->referee ? checker->referee : engine_of_game(checker->game, &checker->line.texts);
    check->referee = referee_new(loop_main(), command, &checker->rules);
    if (reset_referee(check))
        return true;
    if (checker->referee || game_was_given)
        return fail(error, "%s", check->error.text);
    referee_free(check->referee);
    check->referee = referee_new(loop_main(), checker->command, &checker->rules);
    return true;
}

static int test_all(Checker *checker) {
    Error error;
    checker->check.patience = (double)checker->patience;
    test_point(checker, POINTS);
    if (checker->check.greeted) {
        bool game_was_given = checker->game != NULL;
        ask_for_game(checker);
        if (!find_referee(checker, game_was_given, &error))
            return complain(&checker->line, &error, STATUS_USAGE);
        for (size_t i = 1; i < POINT_COUNT && !loop_interrupted(); i++)
            test_point(checker, &POINTS[i]);
    }
    printf("\n%d passed, %d failed, %d warnings, %d skipped\n", checker->passed, checker->failed,
           checker->warned, checker->skipped);
    if (checker->warned > 0 && checker->failed == 0)
        puts("It can play in the arena. The warnings are parts of the protocol that it lacks.");
    return checker->failed > 0 ? STATUS_FAILED : STATUS_OK;
}

static int check_command(Words arguments) {
    Checker checker = {.patience = 1000};
    const Flag flags[] = {
        {"engine", "CMD", "the engine, if it is not the argument", TEXT_FLAG(&checker.command)},
        {"game", "GAME", "its game, if it does not answer `query game`", TEXT_FLAG(&checker.game)},
        {"referee", "CMD", "the engine that knows the rules (ply-GAME)",
         TEXT_FLAG(&checker.referee)},
        {"proto", "ugi|uci", "its dialect (ugi)", CHOICE_FLAG(&checker.dialect, DIALECT_NAMES)},
        {"strict", "", "fail on every point, even if it only means to play",
         SWITCH_FLAG(&checker.strict)},
        {"patience", "MS", "how long to wait for an immediate answer (1000)",
         INTEGER_FLAG(&checker.patience, 1, 600000)},
    };
    checker.line =
        (CommandLine){"check", "CMD [FLAG...]",
                      "Tries an engine on each point of the protocol, and shows the lines "
                      "where it fails:\n< to the engine, > from it.",
                      "plywood check 'python3 my_engine.py' --game hex", FLAGS(flags)};
    Error error;
    bool ok = command_line_read(&checker.line, arguments, &error);
    if (ok && checker.line.arguments.count > 0)
        checker.command = shell_join(checker.line.arguments, &checker.line.texts);
    ok = ok && (checker.command || fail(&error, "which engine? See --help"));
    int status = ok ? test_all(&checker) : complain(&checker.line, &error, STATUS_USAGE);
    referee_free(checker.check.referee);
    command_line_free(&checker.line);
    return status;
}

SUBCOMMAND(check_command, "check", NULL, "CMD", "show where an engine breaks the protocol")
