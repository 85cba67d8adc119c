// `plywood check`: tells an author where an engine breaks the protocol, and a student whether a
// submission can play.
#include <string.h>

#include "adapters/commands/check/check_points.h"
#include "adapters/commands/check/verdict.h"
#include "adapters/core/cli/commands.h"
#include "adapters/core/cli/flags.h"
#include "adapters/core/cli/shell.h"
#include "protocol/os/path.h"

typedef struct {
    CommandLine line;
    const char *command, *game, *referee;
    int proto; // an index into SEAT_KINDS
    Roster roster;
    int64_t patience;
    bool strict, trial;
    Pairs rules;
    Check check;
    int passed, failed, warned, skipped;
} Checker;

static bool start_engine(Checker *checker, const Pairs *options) {
    Dialect dialect = player_dialect(&(Player){.proto = checker->proto});
    return check_start(&checker->check,
                       (EngineSetup){checker->command, .dialect = dialect, .options = options});
}

static void show_failure(const Check *check) {
    printf("       %s\n", check->error.text);
    for (int i = 0; i < TRANSCRIPT_LINES; i++)
        if (check->transcript[i][0])
            printf("         %s\n", check->transcript[i]);
}

static bool reset_referee(Check *check) {
    return !check->referee ||
           (await(referee_set(check->referee, NULL, (Words){0}), &check->error) &&
            await(referee_set(check->referee, referee_situation(check->referee)->fen, (Words){0}),
                  &check->error));
}

// Returns whether the engine gave its handshake.
static bool test_point(Checker *checker, const CheckPoint *point) {
    Check *check = &checker->check;
    if (point->needs_referee && !check->referee) {
        printf("skip   %s (give --game)\n", point->claim);
        checker->skipped++;
        return true;
    }
    bool greeted = start_engine(checker, point == POINTS ? NULL : &checker->line.options);
    if (greeted && point != POINTS)
        memset(check->transcript, 0, sizeof check->transcript);
    bool holds = greeted && reset_referee(check) && point->holds(check);
    bool needed = point->importance == NEEDED_TO_PLAY || checker->strict;
    printf("%-6s %s\n", holds ? "ok" : needed ? "FAIL" : "warn", point->claim);
    ++*(holds ? &checker->passed : needed ? &checker->failed : &checker->warned);
    if (!holds)
        show_failure(check);
    fflush(stdout);
    return greeted;
}

// An engine that answers `query game` is held to the whole protocol, as with --strict.
static void ask_for_game(Checker *checker) {
    Check *check = &checker->check;
    if (!start_engine(checker, &checker->line.options))
        return;
    const Reply *reply = &check->engine->driver->reply;
    driver_query(check->engine->driver, "game");
    if (await(engine_expect(check->engine, REPLY_RESPONSE, check->patience), &check->error) &&
        *reply->word && !text_equal(reply->word, "none")) {
        checker->strict = true;
        if (!checker->game)
            checker->game = words_append(&checker->line.texts, reply->word);
    }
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
    if (test_point(checker, POINTS)) {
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

static bool is_engine(const Checker *checker) {
    const SeatKind *kind = SEAT_KINDS[checker->proto].kind;
    return (kind == &UGI_SEAT || kind == &UCI_SEAT) && !checker->trial &&
           !is_handed_in(checker->command, checker->game);
}

// A path is tried as `-entrants` would try it, and any other command as `-engine` would.
static int try_submission(Checker *checker) {
    Roster *roster = &checker->roster;
    const Proto *proto = &SEAT_KINDS[checker->proto];
    const char *game = checker->game ? checker->game : proto->game;
    Error error = {"which game is it for? Give --game GAME"};
    if (!game)
        return complain(&checker->line, &error, STATUS_USAGE);
    if (proto->kind != &UGI_SEAT)
        pairs_set(&roster->each, "proto", proto->name, "");
    if (path_exists(checker->command)) {
        roster->submission = checker->command;
    } else {
        roster_engine_flag(roster, NULL, "", &error);
        pairs_add(&roster->engines[roster->engine_count - 1].keys, "cmd", checker->command, "");
    }
    const char *referee =
        checker->referee ? checker->referee : engine_of_game(game, &checker->line.texts);
    bool passed;
    if (!verdict_give(roster, game, referee, &checker->line.options, &checker->rules, &passed,
                      &error))
        return complain(&checker->line, &error, STATUS_FAILED);
    return passed ? STATUS_OK : STATUS_FAILED;
}

// The tournament's own INI file gives the game, the rules and the clock.
static bool take_entry(void *context, const ConfigEntry *entry, Error *error) {
    Checker *checker = context;
    if (entry->key && text_same_name(entry->section, "match") && text_same_name(entry->key, "game"))
        checker->game = words_append(&checker->line.texts, entry->value);
    return !text_same_name(entry->section, "each") || roster_entry(&checker->roster, entry, error);
}

// The player may also be given as in `plywood match`: proto=uw cmd=ai.py.
static bool take_key(Checker *checker, const char *word, Error *error) {
    if (text_after(word, "cmd="))
        checker->command = text_after(word, "cmd=");
    else if (text_after(word, "proto="))
        return (checker->proto = names_choose(NAMES_OF(SEAT_KINDS, SEAT_KIND_COUNT),
                                              text_after(word, "proto="), "proto", error)) >= 0;
    else
        return roster_each_flag(&checker->roster, word, "", error);
    return true;
}

static bool take_arguments(Checker *checker, Error *error) {
    Words arguments = checker->line.arguments;
    const char *flag = checker->command;
    if (flag && !player_word_is_command(flag)) {
        checker->command = NULL;
        if (!take_key(checker, flag, error))
            return false;
    }
    while (arguments.count > 0 && !player_word_is_command(arguments.at[0]))
        if (!take_key(checker, words_take(&arguments), error))
            return false;
    if (arguments.count > 0 && checker->command && pairs_get(&checker->line.given, "engine"))
        return words_end(arguments, error);
    if (arguments.count > 0)
        checker->command = shell_join(arguments, &checker->line.texts);
    checker->trial |= checker->roster.each.count > 0 || checker->roster.classpath;
    return checker->command || fail(error, "which engine? See --help");
}

static int check_command(Words arguments) {
    Checker checker = {.patience = 1000};
    const Flag flags[] = {
        {"engine", "CMD", "the engine, if it is not the argument", TEXT_FLAG(&checker.command)},
        {"game", "GAME", "its game, if it does not answer `query game`", TEXT_FLAG(&checker.game)},
        {"referee", "CMD", "the engine that knows the rules (ply-GAME)",
         TEXT_FLAG(&checker.referee)},
        {"proto", "NAME", "ugi, uci, or a course's kind of program, as in `plywood match` (ugi)",
         .type = FLAG_CHOICE, &checker.proto, .choices = NAMES_OF(SEAT_KINDS, SEAT_KIND_COUNT)},
        {"trial", "", "give an engine a submission's trial instead", SWITCH_FLAG(&checker.trial)},
        {"each", "KEY=VALUE...", "the player's keys in the trial, such as movetime",
         GROUP_FLAG(&checker.roster, roster_each_flag)},
        {"classpath", "PATH", "the course's classes, for a Java submission",
         TEXT_FLAG(&checker.roster.classpath)},
        {"strict", "", "fail on every point, even if it only means to play",
         SWITCH_FLAG(&checker.strict)},
        {"patience", "MS", "how long to wait for an immediate answer (1000)",
         INTEGER_FLAG(&checker.patience, 1, 600000)},
    };
    checker.line = (CommandLine){
        "check",
        "CMD|SUBMISSION [FLAG...]",
        "Tries an engine on each point of the protocol, and shows the lines where it fails:\n"
        "< to the engine, > from it. A student's file, folder or zip gets the tournament's trial.",
        "plywood check 'python3 my_engine.py' --game hex\n  plywood check "
        "hw3.zip --config kalah-course",
        FLAGS(flags),
        .other_entry = take_entry,
        .context = &checker,
        .rules = &checker.rules};
    Error error;
    int status =
        !command_line_read(&checker.line, arguments, &error) || !take_arguments(&checker, &error)
            ? complain(&checker.line, &error, STATUS_USAGE)
        : is_engine(&checker) ? test_all(&checker)
                              : try_submission(&checker);
    roster_free(&checker.roster);
    pairs_clear(&checker.rules);
    engine_free(checker.check.engine);
    referee_free(checker.check.referee);
    command_line_free(&checker.line);
    return status;
}

SUBCOMMAND(check_command, "check", NULL, "CMD", "test an engine's protocol, or a submission")
