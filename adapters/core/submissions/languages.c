// Builds and starts a submission by the language of its file. The compiler runs in the sandbox too.
#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/files/path.h"
#include "adapters/core/submissions/java_source.h"
#include "adapters/core/submissions/program.h"
#include "protocol/base/text.h"
#include "protocol/os/file.h"
#include "protocol/os/libraries.h"
#include "protocol/os/scratch.h"

enum { BUILD_MS = 120000, BUILD_MB = 2048, HEAP_PERCENT = 75 };

const char *const LANGUAGE_EXTENSIONS[] = {".py", ".java", ".jar", ".c",  ".cc", ".cpp",
                                           ".js", ".rb",   ".pl",  ".sh", NULL};

static const struct {
    const char *extension, *interpreter;
} INTERPRETERS[] = {
    {".py", "python3 -u"}, {".js", "node"}, {".rb", "ruby"}, {".pl", "perl"}, {".sh", "bash"}};

static void add_words(Words *argv, const char *text) {
    Words words = words_split(text);
    for (size_t i = 0; i < words.count; i++)
        words_append(argv, words.at[i]);
    free(words.at);
}

// Shows the file's name without its folder.
static const char *from_file_name(const char *line, const char *message) {
    while (message > line && !is_folder_separator(message[-1]))
        message--;
    return message;
}

// The linker names a missing symbol before its error, and javac some lines after it.
static bool fail_to_compile(const Outcome *outcome, Error *error) {
    const char *first = NULL, *symbol = NULL;
    for (size_t i = 0; i < outcome->errors.count; i++) {
        const char *line = outcome->errors.at[i], *message = strstr(line, "error: ");
        message = message ? message : strstr(line, "undefined reference");
        if (!first && message)
            first = from_file_name(line, message);
        else if (first && !symbol)
            symbol = text_after(line, "  symbol:");
    }
    return fail(error, "it does not compile: %s%s%s", first ? first : outcome->how.text,
                symbol ? ": " : "", symbol ? symbol + strspn(symbol, " ") : "");
}

// Runs the compiler, which must leave `product` in the build folder. Takes over `argv`.
static bool compile(Program *program, Words argv, const char *product, Error *error) {
    const Submission *submission = program->submission;
    Confinement confinement = {submission->build, BUILD_MB};
    Sandbox sandbox = {submission->build, true, .reads = words_copy(program->sandbox.reads)};
    words_append(&sandbox.reads, submission->folder);
    if (program->sandboxed)
        sandbox_wrap(&sandbox, &argv, &confinement);
    Outcome outcome = run_to_end(argv, &confinement, BUILD_MS);
    char *path = text_format("%s/%s", submission->build, product);
    bool ok = path_exists(path) || fail_to_compile(&outcome, error);
    free(path);
    words_clear(&outcome.errors);
    words_clear(&sandbox.reads);
    words_clear(&argv);
    return ok;
}

// In a submission of its own, the other sources of the language in its folder are part of it.
static bool build_c(Program *program, Error *error) {
    const Submission *submission = program->submission;
    const char *extension = path_extension(submission->file);
    Words argv = {0}, names = {0};
    add_words(&argv, text_same_name(extension, ".c") ? "cc" : "c++");
    add_words(&argv, "-O2 -w -Wfatal-errors -pthread -o program");
    if (submission->is_copy)
        folder_names(program->sandbox.dir, &names, error);
    else
        words_append(&argv, submission->file);
    for (size_t i = 0; i < names.count; i++)
        if (text_same_name(path_extension(names.at[i]), extension))
            words_adopt(&argv, text_format("%s/%s", program->sandbox.dir, names.at[i]));
    add_words(&argv, USUAL_LIBRARIES);
    words_clear(&names);
    return compile(program, argv, "program" PROGRAM_EXTENSION, error);
}

// The build folder and the player's `classpath`, which the sandbox may then read.
static const char *class_path(Program *program) {
    const char *whole = program->submission->build, *given = program->player->classpath;
    char *copy = text_copy(given ? given : "");
    for (char *rest = copy; rest && *rest;) {
        const char *part =
            words_adopt(&program->texts, path_absolute(strsep(&rest, LIST_SEPARATOR)));
        words_adopt(&program->sandbox.reads,
                    text_equal(path_name(part), "*") ? path_parent(part) : text_copy(part));
        whole = words_adopt(&program->texts, text_format("%s" LIST_SEPARATOR "%s", whole, part));
    }
    free(copy);
    return whole;
}

static bool compile_java(Program *program, const JavaSource *source, Error *error) {
    Submission *submission = program->submission;
    const char *dir = program->sandbox.dir;
    submission->main_class = words_adopt(
        &submission->texts,
        text_format("%s%s%s", source->package, *source->package ? "." : "", source->main_class));
    char *product = text_format("%s.class", submission->main_class);
    for (char *dot = product; (dot = strchr(dot, '.')) != path_extension(product);)
        *dot = '/';
    Words argv = {0};
    add_words(&argv, "javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -encoding UTF-8 -nowarn "
                     "-proc:none -Xmaxerrs 1 -d . -cp");
    words_append(&argv, class_path(program));
    words_append(&argv, "-sourcepath"); // its other classes, with a package of up to two names
    words_adopt(&argv,
                text_format("%s" LIST_SEPARATOR "%s/.." LIST_SEPARATOR "%s/../..", dir, dir, dir));
    words_adopt(&argv, text_format("%s.java", source->file_class));
    bool ok = compile(program, argv, product, error);
    if (!ok && !program->player->classpath && strstr(error->text, "does not exist"))
        error_set(error, "%s (the course's classes go in -classpath)", error->text);
    free(product);
    return ok;
}

static bool build_java(Program *program, Error *error) {
    const Submission *submission = program->submission;
    JavaSource source;
    if (!java_source_read(&source, submission->file, error))
        return false;
    char *copy = text_format("%s/%s.java", submission->build, source.file_class);
    bool ok =
        (*source.main_class || fail(error, "%s has no main method", path_name(submission->file))) &&
        file_write(copy, source.text, true, error) && compile_java(program, &source, error);
    free(copy);
    free(source.text);
    return ok;
}

// Once for the whole run, whether or not it succeeds.
static bool build(Program *program, bool (*how)(Program *, Error *), Error *error) {
    Submission *submission = program->submission;
    if (!submission->build) {
        submission->build = scratch_folder(error);
        if (!submission->build || !how(program, error))
            submission->failure = *error;
    }
    *error = submission->failure;
    if (submission->build)
        words_append(&program->sandbox.reads, submission->build);
    return !error->text[0];
}

// Left alone, Java would let garbage fill a quarter of the machine before collecting it.
static void add_java(Program *program) {
    if (program->argv.count == 0)
        words_append(&program->argv, "java");
    if (program->player->memory)
        words_adopt(&program->argv, text_format("-Xmx%lldm", (long long)program->player->memory *
                                                                 HEAP_PERCENT / 100));
}

bool language_command(Program *program, Error *error) {
    static const char *const C_FAMILY[] = {".c", ".cc", ".cpp", NULL};
    const Submission *submission = program->submission;
    const char *extension = path_extension(submission->file);
    Words *argv = &program->argv;
    if (path_has_extension(submission->file, C_FAMILY)) {
        if (!build(program, build_c, error))
            return false;
        words_adopt(argv, text_format("%s/program" PROGRAM_EXTENSION, submission->build));
        return true;
    }
    if (text_same_name(extension, ".java")) {
        if (!build(program, build_java, error))
            return false;
        add_java(program);
        words_append(argv, "-cp");
        words_append(argv, class_path(program));
        words_append(argv, submission->main_class);
        return true;
    }
    int row = names_find(NAMES(INTERPRETERS), extension);
    if (argv->count == 0 && row >= 0) {
        add_words(argv, INTERPRETERS[row].interpreter);
    } else if (argv->count == 0 && text_same_name(extension, ".jar")) {
        add_java(program);
        words_append(argv, "-jar");
    }
    return EXECUTABLE_SUBMISSION.command(program, error);
}
