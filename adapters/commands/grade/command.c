// `plywood grade`: marks a program, or a class of them, by a rubric.
#include <stdlib.h>

#include "adapters/commands/grade/export/autograder.h"
#include "adapters/commands/grade/export/export.h"
#include "adapters/commands/grade/marking.h"
#include "adapters/commands/grade/repeat.h"
#include "adapters/commands/grade/text.h"
#include "adapters/core/arena/roster.h"
#include "adapters/core/cli/commands.h"
#include "adapters/core/cli/flags.h"
#include "adapters/core/cli/shell.h"
#include "adapters/core/io/text/print.h"
#include "config/locate.h"
#include "protocol/os/affinity.h"
#include "protocol/os/path.h"

enum { DEFAULT_MOVETIME = 1000 };

typedef struct {
    CommandLine line;
    Marking marking;
    Rubric rubric;
    Roster roster;
    Journal journal;
    ExportSettings exports;
} Grader;

static bool take_entry(void *context, const ConfigEntry *entry, Error *error) {
    Grader *grader = context;
    uint64_t *hash = &grader->marking.settings_hash;
    *hash = hash_text(hash_text(*hash, entry->key ? entry->key : entry->section), entry->value);
    if (entry->key && text_same_name(entry->section, "match") && text_same_name(entry->key, "game"))
        grader->marking.setup.game = words_append(&grader->line.texts, entry->value);
    return rubric_entry(&grader->rubric, entry, error) &&
           roster_entry(&grader->roster, entry, error);
}

// The course's rules and limits give way to the user's.
static bool take_default(Grader *grader, const ConfigEntry *entry, Error *error) {
    Pairs *rules = &grader->marking.setup.rules;
    if (entry->key && text_same_name(entry->section, "rules") && !pairs_get(rules, entry->key))
        pairs_add(rules, entry->key, entry->value, entry->origin);
    return (entry->key && text_same_name(entry->section, "each") &&
            pairs_get(&grader->roster.each_in_file, entry->key)) ||
           take_entry(grader, entry, error);
}

static char *shipped_rubric(const char *game) {
    char *name = text_format("%s-rubric.ini", game);
    char *path = locate_shipped(name);
    free(name);
    return path ? path : locate_shipped("any-rubric.ini");
}

static bool read_course_rubric(Grader *grader, Error *error) {
    char *path = shipped_rubric(grader->marking.setup.game);
    if (!path)
        return fail(error, "share/plywood/any-rubric.ini is missing from the installation");
    Config config;
    bool ok = config_load(&config, path, error);
    for (size_t i = 0; ok && i < config.count; i++)
        ok = take_default(grader, &config.entries[i], error);
    config_free(&config);
    free(path);
    return ok;
}

// A path is taken as `-entrants` would take it, and any other command as `--engine` would.
static bool take_program(Grader *grader, Words words, Error *error) {
    Roster *roster = &grader->roster;
    Words keys = {0}, command = {0};
    for (size_t i = 0; i < words.count; i++)
        words_append(player_word_is_command(words.at[i]) ? &command : &keys, words.at[i]);
    const char *program = command.count ? shell_join(command, &grader->line.texts) : NULL;
    bool is_path = command.count == 1 && path_exists(program), ok = true;
    if (is_path)
        roster->submission = words_append(&grader->line.texts, program);
    else if (words.count > 0)
        ok = roster_engine_flag(roster, NULL, "", error) &&
             (!program || roster_engine_flag(roster, program, "", error));
    for (size_t i = 0; ok && i < keys.count; i++)
        ok = (is_path ? roster_each_flag : roster_engine_flag)(roster, keys.at[i], "", error);
    words_clear(&keys);
    words_clear(&command);
    if (ok && roster->entrants && roster->submission)
        return fail(error, "give either %s or -entrants", roster->submission);
    bool has_program = roster->submission || roster->entrants || roster->engine_count > 0;
    if (ok && has_program && grader->exports.autograder)
        return fail(error, "--autograder takes no program: Gradescope gives it each submission");
    return ok && (has_program || grader->exports.autograder ||
                  fail(error, "which program? Try `plywood grade kalah ai.py`"));
}

static bool take_arguments(Grader *grader, Error *error) {
    CommandLine *line = &grader->line;
    ExamSetup *setup = &grader->marking.setup;
    Words all = line->arguments;
    bool names_game = all.count > 0 && (!setup->game || text_same_name(all.at[0], setup->game));
    if (names_game && all.count == 1 && !setup->game && path_exists(all.at[0]) &&
        !grader->roster.entrants && grader->roster.engine_count == 0)
        return fail(error, "which game? Try `plywood grade kalah %s`", all.at[0]);
    line->arguments.count = names_game;
    bool ok = command_line_game(line, &setup->game, error);
    line->arguments = all;
    if (ok && !setup->referee)
        setup->referee = engine_of_game(setup->game, &line->texts);
    return ok && take_program(grader, (Words){all.at + names_game, all.count - names_game}, error);
}

static bool check_choice_of_test(const Grader *grader, Error *error) {
    const Marking *marking = &grader->marking;
    const Rubric *rubric = &grader->rubric;
    if (!marking->only_test)
        return !marking->setup.only_case || fail(error, "--case needs --test");
    return names_choose(NAMES_OF(rubric->tests, rubric->count), marking->only_test, "test",
                        error) >= 0;
}

static bool build_roster(Grader *grader, Error *error) {
    Roster *roster = &grader->roster;
    Marking *marking = &grader->marking;
    roster_excuse_missing_sandbox(roster);
    if (!roster_build(roster, marking->setup.game, &grader->line.options, 0, error))
        return false;
    marking->players = roster->players;
    marking->count = (size_t)roster->count;
    marking->is_class = roster->entrants != NULL;
    marking->concurrency = min64(marking->concurrency, roster->count);
    return export_check(&grader->exports, marking->count, error);
}

static bool read_settings(Grader *grader, Words arguments, Error *error) {
    Marking *marking = &grader->marking;
    if (!command_line_read(&grader->line, arguments, error) || !take_arguments(grader, error) ||
        (grader->rubric.count == 0 && !read_course_rubric(grader, error)) ||
        !rubric_check(&grader->rubric, error) || !check_choice_of_test(grader, error))
        return false;
    marking->command = repeat_command(arguments, &grader->line.texts);
    uint64_t hash = hash_text(hash_text(marking->settings_hash, PLYWOOD_VERSION), marking->command);
    hash = hash_text(hash, marking->only_test ? marking->only_test : "");
    marking->settings_hash = hash_number(hash, (uint64_t)marking->setup.only_case);
    return true;
}

static void write_text(const Grader *grader, const Grade *grades) {
    const Marking *marking = &grader->marking;
    if (marking->is_class)
        grades_write_summary(stdout, grades, marking->count);
    for (size_t i = 0; !marking->is_class && i < marking->count; i++) {
        fputs(i > 0 ? "\n" : "", stdout);
        grade_write_text(stdout, &grades[i]);
    }
    if (marking->is_class && !grader->exports.out)
        puts("\nWith --out FOLDER, each gets a page of feedback.");
}

static int grade_all(Grader *grader) {
    const Marking *marking = &grader->marking;
    Grade *grades = allocate(marking->count, sizeof *grades);
    Error error;
    const ExportSettings *exports = &grader->exports;
    bool ok = (!exports->out || journal_open(&grader->journal, exports->out, &error)) &&
              marking_run(marking, grades, &error);
    if (ok && exports->format == EXPORT_TEXT)
        write_text(grader, grades);
    ok = ok && export_grades(exports, marking->setup.game, grades, marking->count, &error);
    bool failed = false;
    for (size_t i = 0; i < marking->count; i++) {
        failed |= grade_total(&grades[i]).failed;
        grade_free(&grades[i]);
    }
    free(grades);
    return !ok ? complain(&grader->line, &error, STATUS_USAGE) : failed ? STATUS_FAILED : STATUS_OK;
}

static int write_autograder(Grader *grader, Words arguments) {
    const ExportSettings *exports = &grader->exports;
    Error error = {"--autograder cannot go with --format, --out, --gradebook or --column"};
    if (exports->format || exports->out || exports->gradebook || exports->column ||
        !autograder_write(exports->autograder, grader->marking.setup.game, arguments,
                          grader->roster.classpath, &error))
        return complain(&grader->line, &error, STATUS_USAGE);
    print_line(stdout, "Upload %s as the assignment's autograder.", exports->autograder);
    return STATUS_OK;
}

static void grader_free(Grader *grader) {
    journal_close(&grader->journal);
    roster_free(&grader->roster);
    rubric_free(&grader->rubric);
    pairs_clear(&grader->marking.setup.rules);
    command_line_free(&grader->line);
}

static int grade_command(Words arguments) {
    Grader grader = {.roster.default_movetime = DEFAULT_MOVETIME};
    Marking *marking = &grader.marking;
    Roster *roster = &grader.roster;
    *marking = (Marking){.setup.seed = 1,
                         .rubric = &grader.rubric,
                         .journal = &grader.journal,
                         .concurrency = max(cpus_available() / 2, 1)};
    const Flag flags[] = {
        {"game", "GAME", NULL, TEXT_FLAG(&marking->setup.game)},
        {"entrants", "PATH", "a class: a folder or a zip of submissions",
         TEXT_FLAG(&roster->entrants)},
        {"engine", "CMD|KEY=VALUE...", "a program, with the keys of `plywood match`; may repeat",
         GROUP_FLAG(roster, roster_engine_flag)},
        {"each", "KEY=VALUE...", "keys for every program, such as movetime",
         GROUP_FLAG(roster, roster_each_flag)},
        {"classpath", "PATH", "the course's classes, for Java", TEXT_FLAG(&roster->classpath)},
        {"rules", "NAME=VALUE...", "change the game's rules",
         GROUP_FLAG(&marking->setup.rules, add_pair)},
        {"referee", "CMD", "the engine that knows the rules (ply-GAME)",
         TEXT_FLAG(&marking->setup.referee)},
        {"seed", "N", "of the positions and games (1)", INTEGER_FLAG(&marking->setup.seed, 0, 2e9)},
        {"test", "NAME", "only this test of the rubric", TEXT_FLAG(&marking->only_test)},
        {"case", "N", "only this position or game of that test",
         INTEGER_FLAG(&marking->setup.only_case, 1, 1e6)},
        {"concurrency", "N", "programs to grade at once (half the CPUs)",
         INTEGER_FLAG(&marking->concurrency, 1, 1024)},
        EXPORT_FLAGS(&grader.exports),
    };
    grader.line = (CommandLine){
        "grade",
        "GAME PROGRAM|-entrants PATH [FLAG...]",
        "Tests whether a program is right, and shows the smallest position that it gets wrong. "
        "The\n"
        "rubric is that of the game's course, unless --config gives one. The status is 1 if a "
        "test\n"
        "fails.",
        "plywood grade kalah ai.py\n  plywood grade kalah -entrants class.zip --out feedback",
        FLAGS(flags),
        .other_entry = take_entry,
        .context = &grader,
        .rules = &marking->setup.rules};
    Error error;
    bool ok = read_settings(&grader, arguments, &error) &&
              (grader.exports.autograder || build_roster(&grader, &error));
    int status = !ok                         ? complain(&grader.line, &error, STATUS_USAGE)
                 : grader.exports.autograder ? write_autograder(&grader, arguments)
                                             : grade_all(&grader);
    grader_free(&grader);
    return status;
}

SUBCOMMAND(grade_command, "grade", NULL, "GAME PROGRAM",
           "test whether a program is right, and mark it")
