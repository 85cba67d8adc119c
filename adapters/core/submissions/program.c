#include "adapters/core/submissions/program.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/core/cli/shell.h"
#include "adapters/core/io/files/output_file.h"
#include "adapters/core/io/files/path.h"
#include "config/locate.h"
#include "protocol/base/text.h"
#include "protocol/os/file.h"

static const char DEPTH_MARK[] = "{depth}";

bool player_takes_depth(const Player *player) {
    return SEAT_KINDS[player->proto].kind->takes_depth || strstr(player->command, DEPTH_MARK);
}

void set_course_limit(const SubmissionType *type, TimeControl *tc) {
    tc->movetime = type->movetime ? type->movetime : NO_LIMIT;
    tc->clock = type->clock ? type->clock : NO_LIMIT;
}

static bool check_classpath(const char *classpath, Error *error) {
    char *copy = text_copy(classpath);
    bool ok = true;
    for (char *rest = copy, *part; ok && (part = strsep(&rest, LIST_SEPARATOR));)
        ok =
            !*part || strchr(part, '*') || path_allows(part, MAY_READ) || fail_on_file(error, part);
    free(copy);
    return ok || fail(error, "classpath: %s", error->text);
}

static const char *in_its_dir(const Player *player, const char *path, Words *texts) {
    return player->dir && !path_is_absolute(path)
               ? words_adopt(texts, text_format("%s/%s", player->dir, path))
               : path;
}

void player_infer_proto(Player *player) {
    const Proto *proto = player->game ? proto_of_submissions(player->game) : NULL;
    Words words = {0}, texts = {0};
    if (proto && SEAT_KINDS[player->proto].kind == &UGI_SEAT && !player->folder &&
        command_split(player->command, &words, &(Error){0})) {
        const char *path = in_its_dir(player, words.at[0], &texts);
        if (path_exists(path) && !path_allows(path, MAY_RUN) &&
            proto->submission->fit(path) >= FITS)
            player->proto = (int)(proto - SEAT_KINDS);
    }
    words_clear(&texts);
    words_clear(&words);
}

bool player_check(const Player *player, Error *error) {
    static const Purpose ERRORS = {"a file of engines' errors", .grows = true};
    const Proto *proto = &SEAT_KINDS[player->proto];
    bool sandboxed;
    if (proto->submission && player->game && !text_equal(proto->game, player->game))
        return fail(error, "proto=%s plays %s, not %s", proto->name, proto->game, player->game);
    if (player->memory && !child_can_be_limited())
        return fail(error, "memory= needs Linux's /proc");
    return (!player->classpath || check_classpath(player->classpath, error)) &&
           output_check(player->error_file, &ERRORS, error) &&
           sandbox_decide(player, &sandboxed, error);
}

static int fit_as_executable(const char *path) {
    return !is_executable(path) ? DOES_NOT_FIT : FITS + path_allows(path, MAY_RUN);
}

static bool executable_command(Program *program, Error *error) {
    (void)error;
    if (program->submission->is_copy)
        file_set_runnable(program->submission->file, true);
    words_append(&program->argv, program->submission->file);
    return true;
}

const SubmissionType EXECUTABLE_SUBMISSION = {.what = "executable program",
                                              .extensions = (const char *const[]){NULL},
                                              .fit = fit_as_executable,
                                              .command = executable_command};

bool program_add_shim(Program *program, const char *script, Error *error) {
    char *folder = locate_shipped("");
    if (!folder)
        return fail(error, "share/plywood/%s is missing from the installation", script);
    const char *shipped = words_adopt(&program->sandbox.reads, path_absolute(folder));
    if (program->argv.count == 0)
        words_append(&program->argv, "python3");
    words_append(&program->argv, "-B"); // writes no __pycache__
    words_adopt(&program->argv, text_format("%s/%s", shipped, script));
    words_append(&program->argv, program->submission->file);
    free(folder);
    return true;
}

static char *with_depth(const char *word, int64_t depth) {
    const char *mark = strstr(word, DEPTH_MARK);
    return mark ? text_format("%.*s%lld%s", (int)(mark - word), word, (long long)depth,
                              mark + strlen(DEPTH_MARK))
                : text_copy(word);
}

// An interpreter outside the system, such as venv/bin/python, needs the libraries beside it.
static void allow_installation(Program *program, const char *path) {
    static const char *const PARTS[] = {"bin", "lib", "conf", "pyvenv.cfg"};
    const char *bin = strstr(path, "/bin/");
    for (size_t i = 0; bin && !path_is_within(path, "/usr") && i < COUNT(PARTS); i++)
        words_adopt(&program->sandbox.reads,
                    text_format("%.*s/%s", (int)(bin - path), path, PARTS[i]));
}

// The program may start in another folder, so a word that names a file becomes an absolute path,
// which the sandbox lets it read. Returns that path, or NULL if the word is none.
static const char *add_word(Program *program, const char *word) {
    bool is_searched = program->argv.count == 0 && !path_has_folder(word);
    const char *given = in_its_dir(program->player, word, &program->texts);
    char *path = *word && !is_searched && path_exists(given) ? path_absolute(given) : NULL;
    words_adopt(&program->argv,
                path ? text_copy(path) : with_depth(word, program->player->tc.depth));
    return path ? words_adopt(&program->sandbox.reads, path) : NULL;
}

static bool add_submission(Program *program, const SubmissionType *type, const char *path,
                           Error *error) {
    Submission *submission = program->submission =
        submission_open(path, type, program->player->folder != NULL, error);
    if (!submission)
        return false;
    program->sandbox.folder = submission->folder;
    program->sandbox.dir = words_adopt(&program->texts, path_parent(submission->file));
    return type->command(program, error);
}

// Which word of a command is the submission, or -1.
static int submission_index(Words words, const SubmissionType *type) {
    for (size_t i = 0; i < words.count; i++)
        if (path_has_extension(words.at[i], type->extensions) || is_archive(words.at[i]))
            return (int)i;
    if (is_folder(words.at[0]))
        return 0;
    return type->needs_file ? (int)words.count - 1 : -1;
}

// The words are [INTERPRETER...] SUBMISSION [ARGUMENT...].
static bool add_named_submission(Program *program, const SubmissionType *type, Words words,
                                 size_t index, Error *error) {
    for (size_t i = 0; i < index; i++) {
        const char *path = add_word(program, words.at[i]);
        if (path && i == 0)
            allow_installation(program, path);
    }
    const char *path = in_its_dir(program->player, words.at[index], &program->texts);
    bool ok = add_submission(program, type, path, error);
    for (size_t i = index + 1; i < words.count; i++)
        add_word(program, words.at[i]);
    return ok;
}

// Its folder is `dir`, or else that of its script, or of the program itself.
static void add_sandboxed_command(Program *program, Words words) {
    Sandbox *sandbox = &program->sandbox;
    const char *first = add_word(program, words.at[0]), *own = NULL;
    for (size_t i = 1; i < words.count; i++) {
        const char *path = add_word(program, words.at[i]);
        own = own ? own : path;
    }
    if (first && own)
        allow_installation(program, first);
    if (!own && first && !path_is_within(first, "/usr"))
        own = first;
    own = program->player->dir ? program->player->dir : own;
    if (own)
        sandbox->folder =
            words_adopt(&program->texts, is_folder(own) ? path_absolute(own) : path_parent(own));
}

static bool add_command(Program *program, const SubmissionType *type, Error *error) {
    const Player *player = program->player;
    Words words = {0};
    bool ok = command_split(player->command, &words, error);
    int index = ok && type ? submission_index(words, type) : -1;
    if (index >= 0) {
        ok = add_named_submission(program, type, words, (size_t)index, error);
    } else if (ok && program->sandboxed) {
        add_sandboxed_command(program, words);
    } else {
        program->sandbox.dir = player->dir;
        for (size_t i = 0; i < words.count; i++)
            words_adopt(&program->argv, with_depth(words.at[i], player->tc.depth));
    }
    words_clear(&words);
    return ok;
}

static bool assemble(Program *program, Error *error) {
    const Player *player = program->player;
    const SubmissionType *type = SEAT_KINDS[player->proto].submission;
    if (player->failure)
        return fail(error, "%s", player->failure);
    if (!player->folder && strstr(player->command, DEPTH_MARK) && player->tc.depth == NO_LIMIT)
        return fail(error, "its command has %s, so it needs depth=N", DEPTH_MARK);
    if (!player->folder)
        return add_command(program, type, error);
    bool ok = add_submission(program, type ? type : &EXECUTABLE_SUBMISSION, player->folder, error);
    for (size_t i = 0; i < player->arguments.count; i++)
        add_word(program, player->arguments.at[i]);
    return ok;
}

// A sandboxed program may `import plywood`, which asks our engines for the rules.
static void allow_python_module(Program *program) {
    char *bin = locate_beside_program("."), *shipped = locate_shipped("");
    Sandbox *sandbox = &program->sandbox;
    Words names = {0};
    if (bin && shipped && folder_names(bin, &names, &(Error){0})) {
        sandbox->python_path = words_adopt(&program->texts, path_absolute(shipped));
        words_adopt(&sandbox->reads, text_format("%s/plywood.py", sandbox->python_path));
        const char *folder = words_adopt(&program->texts, path_absolute(bin));
        for (size_t i = 0; i < names.count; i++)
            if (text_after(names.at[i], "ply-"))
                words_adopt(&sandbox->reads, text_format("%s/%s", folder, names.at[i]));
    }
    words_clear(&names);
    free(shipped);
    free(bin);
}

bool program_prepare(Program *program, const Player *player, const Pairs *rules, bool waits,
                     Error *error) {
    *program = (Program){player, rules, .sandbox.waits = waits};
    if (!sandbox_decide(player, &program->sandboxed, error) || !assemble(program, error))
        return false;
    program->confinement =
        (Confinement){program->sandbox.dir, player->memory, .error_file = player->error_file};
    if (!program->sandboxed && player->sandbox != SANDBOX_NOBODY)
        return true;
    if (!SEAT_KINDS[player->proto].submission) // a course's program has no use for it
        allow_python_module(program);
    (program->sandboxed ? sandbox_wrap : sandbox_wrap_as_nobody)(&program->sandbox, &program->argv,
                                                                 &program->confinement);
    return true;
}

void program_free(Program *program) {
    words_clear(&program->argv);
    words_clear(&program->sandbox.reads);
    words_clear(&program->texts);
}

const char *program_chosen_file(const Player *player) {
    const SubmissionType *type = SEAT_KINDS[player->proto].submission;
    Words words = {0};
    Error ignored;
    int index = !player->folder && type && command_split(player->command, &words, &ignored)
                    ? submission_index(words, type)
                    : -1;
    const char *path = index >= 0 ? in_its_dir(player, words.at[index], &words) : player->folder;
    const Submission *submission =
        path && !player->failure
            ? submission_open(path, type ? type : &EXECUTABLE_SUBMISSION, index < 0, &ignored)
            : NULL;
    words_clear(&words);
    return submission ? submission->file + strlen(submission->folder) + 1 : NULL;
}

Process *program_launch(const Player *player, const Pairs *rules, ProcessSetup setup,
                        Error *error) {
    Program program;
    Process *process = NULL;
    if (program_prepare(&program, player, rules, false, error)) {
        setup.confinement = program.confinement;
        process = process_start(loop_main(), program.argv.at, &setup, error);
    }
    program_free(&program);
    return process;
}
