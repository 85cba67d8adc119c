// `plywood solve`: a proof that resumes, spreads over machines, and can be checked.
#include "adapters/commands/solve/solve.h"

#include <math.h>
#include <stdlib.h>

#include "adapters/commands/solve/helper_engine.h"
#include "adapters/core/cli/commands.h"
#include "adapters/core/io/terminal/terminal.h"
#include "adapters/core/io/text/text_builder.h"

// Each of these reads a proof, and adds nothing to it.
typedef struct {
    bool status, verify;
    Words books; // the last is the file to write, or "" for the usual one
} Actions;

static bool book_flag(void *books, const char *word, const char *origin, Error *error) {
    return add_word(books, word ? word : "", origin, error);
}

static bool takes_one_word(const char *word, size_t place) {
    (void)word;
    return place == 0;
}

static bool is_read_only(const Actions *actions) {
    return actions->status || actions->verify || actions->books.count > 0;
}

static bool check_flags(const Solve *solve, const Actions *actions, Error *error) {
    const Player *engine = solve->settings.engine;
    bool searches = actions->verify || !is_read_only(actions);
    if (!solve->path || !*solve->path)
        return fail(error, "give --dir FOLDER, where the proof is kept");
    if (!actions->verify && (solve->sample != NO_LIMIT || solve->seed != NO_LIMIT))
        return fail(error, "--sample and --seed are for --verify");
    if (is_read_only(actions) && solve->seconds)
        return fail(error, "--time is for working on a proof; --movetime limits a leaf's check");
    if (!searches && (time_control_has_limit(&engine->tc) || solve->settings.concurrency > 1))
        return fail(error, "--status and --book search nothing, and take no limits");
    return engine->tc.clock == NO_LIMIT ||
           fail(error, "a proof has no clock: limit its jobs with --nodes or --movetime");
}

static bool read_flags(Solve *solve, Actions *actions, Words arguments, Error *error) {
    const Flag flags[] = {
        {"dir", "FOLDER", "where the proof is kept; processes may share it",
         TEXT_FLAG(&solve->path)},
        {"position", "TEXT", "a fen, moves, or both (the start)", TEXT_FLAG(&solve->position)},
        {"moves", "", "find the value of every first move",
         SWITCH_FLAG(&solve->folder.proof.all_moves)},
        {"time", "SECONDS", "stop after so long", REAL_FLAG(&solve->seconds, 0.001, 1e9)},
        {"status", "", "show what is proved, its cost, and an estimate of the rest",
         SWITCH_FLAG(&actions->status)},
        {"verify", "", "check the tree, and solve its leaves and their moves again, with no tables",
         SWITCH_FLAG(&actions->verify)},
        {"sample", "N", "only so many leaves, at random", INTEGER_FLAG(&solve->sample, 1, 1e15)},
        {"seed", "N", "another sample", INTEGER_FLAG(&solve->seed, 0, 9e18)},
        {"book", "[FILE]", "write the proof as an opening book (FOLDER/book.txt)",
         GROUP_FLAG(&actions->books, book_flag), takes_one_word},
    };
    CommandLine command = {
        "solve", "GAME --dir FOLDER [FLAG...]",
        "Proves a position's value, in jobs of `go solve` whose results are kept in the folder.\n"
        "Run it again to resume, or several times at once to share the work. A job that reaches\n"
        "its limit is split; by default a job lasts about a hundredth of the work so far.",
        "plywood solve clobber --rules Rows=4 Cols=7 --dir 4x7", FLAGS(flags)};
    return engine_settings_read(&solve->settings, command, arguments, error) &&
           check_flags(solve, actions, error);
}

static bool refuse_folder(const Solve *solve, Error *error) {
    const ProofProblem *held = &solve->folder.problem;
    TextBuilder builder;
    FILE *out = text_begin(&builder);
    for (size_t i = 0; i < held->rules.count; i++)
        fprintf(out, "%s %s=%s", i ? "" : " --rules", held->rules.at[i].name,
                held->rules.at[i].value);
    char *rules = text_end(&builder);
    error_set(error, "%s holds the proof of another problem: %s%s --position '%s'", solve->path,
              held->game, rules, held->position);
    free(rules);
    return false;
}

static bool is_same_problem(const ProofProblem *a, const ProofProblem *b) {
    return text_same_name(a->game, b->game) && text_equal(a->position, b->position) &&
           pairs_hash(0, &a->rules) == pairs_hash(0, &b->rules);
}

// To read a proof, it is enough to name the game.
static bool open_folder(Solve *solve, bool read_only, Error *error) {
    EngineSettings *settings = &solve->settings;
    Folder *folder = &solve->folder;
    if (read_only && !solve->position && settings->rules.count == 0) {
        if (!folder_open(folder, solve->path, NULL, solve->end_at, error))
            return false;
        pairs_set_all(&settings->rules, &folder->problem.rules);
        return text_same_name(settings->game, folder->problem.game) || refuse_folder(solve, error);
    }
    HelperEngine helper = {0};
    ProofProblem asked = {0};
    bool ok = helper_open(&helper, settings, solve->end_at, error) &&
              helper_read_problem(&helper, settings, solve->position, &asked, error) &&
              folder_open(folder, solve->path, read_only ? NULL : &asked, solve->end_at, error) &&
              (is_same_problem(&asked, &folder->problem) || refuse_folder(solve, error));
    helper_close(&helper);
    problem_free(&asked);
    return ok;
}

static bool run(Solve *solve, const Actions *actions, Error *error) {
    solve->end_at = solve->seconds ? now_ms() + 1000 * solve->seconds : INFINITY;
    if (!engine_settings_try(&solve->settings, error) ||
        !engine_settings_check_protocol(&solve->settings, error) ||
        !open_folder(solve, is_read_only(actions), error) ||
        (!is_read_only(actions) && !solve_work(solve, error)) ||
        (actions->verify && !solve_verify(solve, error)))
        return false;
    const char *book = actions->books.count ? actions->books.at[actions->books.count - 1] : NULL;
    if (actions->status)
        solve_write_engines(&solve->folder.proof);
    return (!book || solve_write_book(solve, book, error)) &&
           solve_write_status(solve, actions->status || solve->folder.proof.all_moves, error);
}

static int solve_command(Words arguments) {
    Solve solve = {.sample = NO_LIMIT, .seed = NO_LIMIT};
    Actions actions = {0};
    Error error;
    bool valid = read_flags(&solve, &actions, arguments, &error);
    bool ok = valid && run(&solve, &actions, &error);
    status_line_erase();
    int status = !ok && loop_interrupted()
                     ? STATUS_FAILED
                     : command_status(&solve.settings.line, valid, ok, &error);
    folder_close(&solve.folder);
    words_clear(&actions.books);
    engine_settings_free(&solve.settings);
    return status;
}

SUBCOMMAND(solve_command, "solve", NULL, "GAME", "prove a position's value, on one machine or many")
