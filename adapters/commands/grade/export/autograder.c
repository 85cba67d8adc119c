#include "adapters/commands/grade/export/autograder.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "adapters/commands/grade/repeat.h"
#include "adapters/core/game/seats/player.h"
#include "adapters/core/io/files/path.h"
#include "adapters/core/io/text/text_builder.h"
#include "adapters/core/submissions/submission_type.h"
#include "config/locate.h"
#include "protocol/base/text.h"
#include "protocol/os/libraries.h"
#include "protocol/os/path.h"

// Gradescope runs it once, as root. It takes more packages to install.
static const char SETUP[] = "#!/usr/bin/env bash\n"
                            "set -e\n"
                            "export DEBIAN_FRONTEND=noninteractive\n"
                            "apt-get update\n"
                            "apt-get install --yes --no-install-recommends python3 util-linux %s\n"
                            "chmod -R a+rX,go-w /autograder/source\n"
                            "chmod a+x /autograder/source/bin/*\n";

// It takes the arguments. If Plywood gives no results, Gradescope tells the student to ask the
// staff.
static const char RUN[] =
    "#!/usr/bin/env bash\n"
    "# The student's program runs as the user nobody, who can neither reach the results nor\n"
    "# change the grader.\n"
    "set -e\n"
    "chmod go-w /autograder\n"
    "chmod 700 /autograder/results\n"
    "cd /autograder/source\n"
    "results=$(bin/plywood grade%s /autograder/submission \\\n"
    "    --each sandbox=nobody --format gradescope) || true\n"
    "test -n \"$results\"\n"
    "# A student repeats a case in their own folder.\n"
    "results=${results//'/autograder/submission --each sandbox=nobody'/.}\n"
    "printf '%%s\\n' \"$results\" >/autograder/results/results.json\n";

// The loader is in bin/ too, since that is where a program then finds itself.
static const char START[] = "#!/bin/sh\n"
                            "bin=${0%/*}\n"
                            "exec \"$bin/ld.so\" --library-path \"$bin/../lib\" "
                            "\"$bin/../libexec/${0##*/}\" \"$@\"\n";

typedef struct {
    struct archive *archive;
    Words texts;
    Error *error;
} Zip;

#define kept(zip, ...) words_adopt(&(zip)->texts, text_format(__VA_ARGS__))

static bool add_bytes(Zip *zip, const char *name, const char *bytes, size_t size) {
    struct archive_entry *entry = must_exist(archive_entry_new());
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | 0755);
    archive_entry_set_size(entry, (la_int64_t)size);
    archive_entry_set_mtime(entry, time(NULL), 0);
    bool ok = archive_write_header(zip->archive, entry) >= ARCHIVE_WARN &&
              archive_write_data(zip->archive, bytes, size) == (la_ssize_t)size;
    archive_entry_free(entry);
    return ok || fail(zip->error, "cannot zip %s: %s", name, archive_error_string(zip->archive));
}

static bool add_text(Zip *zip, const char *name, const char *text) {
    return add_bytes(zip, name, text, strlen(text));
}

static bool add_file(Zip *zip, const char *name, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return fail_on_file(zip->error, path);
    TextBuilder builder;
    FILE *out = text_begin(&builder);
    char block[1 << 14];
    while (!feof(file) && !ferror(file))
        fwrite(block, 1, fread(block, 1, sizeof block, file), out);
    char *bytes = text_end(&builder);
    bool ok =
        ferror(file) ? fail_on_file(zip->error, path) : add_bytes(zip, name, bytes, builder.size);
    fclose(file);
    free(bytes);
    return ok;
}

static bool add_path(Zip *zip, const char *name, const char *path) {
    if (!is_folder(path))
        return add_file(zip, name, path);
    Words files = folder_files(path);
    bool ok = true;
    for (size_t i = 0; ok && i < files.count; i++) {
        const char *below = files.at[i] + strlen(path);
        ok = add_file(zip, kept(zip, "%s/%s", name, below + strspn(below, "/")), files.at[i]);
    }
    words_clear(&files);
    return ok;
}

static bool add_shipped(Zip *zip, const char *name, const char *relative) {
    char *path = locate_beside_program(relative);
    bool ok = path ? add_path(zip, name, path)
                   : fail(zip->error, "%s is not installed beside plywood", relative);
    free(path);
    return ok;
}

static bool add_program(Zip *zip, const char *name) {
    return add_shipped(zip, kept(zip, "libexec/%s", name), name) &&
           add_text(zip, kept(zip, "bin/%s", name), START);
}

static bool add_libraries(Zip *zip) {
    Words paths = {0};
    bool ok = libraries_in_use(&paths, zip->error) && add_file(zip, "bin/ld.so", paths.at[0]);
    for (size_t i = 1; ok && i < paths.count; i++)
        ok = add_file(zip, kept(zip, "lib/%s", path_name(paths.at[i])), paths.at[i]);
    words_clear(&paths);
    return ok;
}

static void write_argument(Zip *zip, FILE *command, const char *word) {
    fprintf(command, " %s", repeat_quote(word, &zip->texts));
}

// If the arguments start with this flag, takes it and returns its value.
static const char *take_flag(Words *arguments, const char *name) {
    const char *word = arguments->at[0];
    const char *rest = *word == '-' ? text_after(word + strspn(word, "-"), name) : NULL;
    if (!rest || (*rest && *rest != '='))
        return NULL;
    words_take(arguments);
    return *rest ? rest + 1 : words_take(arguments);
}

// The user's INI files go into the zip. The class path is added apart, since one of them may name
// it.
static bool add_arguments(Zip *zip, FILE *command, Words arguments) {
    bool ok = true;
    for (int configs = 0; ok && arguments.count > 0;) {
        if (take_flag(&arguments, "autograder") || take_flag(&arguments, "classpath"))
            continue;
        const char *config = take_flag(&arguments, "config");
        if (config) {
            bool is_shipped = path_kind(config) != PATH_FILE && !path_has_folder(config);
            const char *name =
                is_shipped ? config : kept(zip, "%.0d%s", configs++, path_name(config));
            ok = is_shipped || add_file(zip, name, config);
            fputs(" --config", command);
            write_argument(zip, command, name);
        } else if (text_after(arguments.at[0], "classpath=")) {
            ok = fail(zip->error, "the autograder takes the course's classes from --classpath");
        } else {
            write_argument(zip, command, words_take(&arguments));
        }
    }
    return ok;
}

static bool add_classpath(Zip *zip, FILE *command, const char *classpath) {
    char *rest = (char *)kept(zip, "%s", classpath);
    const char *copied = "";
    bool ok = true;
    for (int count = 1; ok && rest && *rest; count++) {
        const char *part = strsep(&rest, ":"), *name = kept(zip, "classes/%d", count);
        bool is_pattern = text_equal(path_name(part), "*");
        ok = add_path(zip, name, is_pattern ? words_adopt(&zip->texts, path_parent(part)) : part);
        copied = kept(zip, "%s%s%s%s", copied, *copied ? ":" : "", name, is_pattern ? "/*" : "");
    }
    fprintf(command, " --classpath '%s'", copied);
    return ok;
}

static bool add_scripts(Zip *zip, const char *game, Words arguments, const char *classpath) {
    const Proto *proto = proto_of_submissions(game);
    const char *packages = proto ? proto->submission->packages : NULL;
    TextBuilder builder;
    FILE *command = text_begin(&builder);
    bool ok = add_arguments(zip, command, arguments) &&
              (!classpath || add_classpath(zip, command, classpath));
    const char *words = words_adopt(&zip->texts, text_end(&builder));
    return ok && add_text(zip, "setup.sh", kept(zip, SETUP, packages ? packages : "")) &&
           add_text(zip, "run_autograder", kept(zip, RUN, words));
}

// The staff may have edited an earlier zip, so none is replaced.
bool autograder_write(const char *path, const char *game, Words arguments, const char *classpath,
                      Error *error) {
    FILE *file = fopen(path, "wbx");
    if (!file)
        return fail_on_file(error, path);
    Zip zip = {must_exist(archive_write_new()), .error = error};
    archive_write_set_format_zip(zip.archive);
    archive_write_set_options(zip.archive, "compression-level=1");
    archive_write_open_FILE(zip.archive, file);
    bool ok = add_libraries(&zip) && add_scripts(&zip, game, arguments, classpath) &&
              add_program(&zip, "plywood") && add_program(&zip, kept(&zip, "ply-%s", game)) &&
              add_shipped(&zip, "share/plywood", "../share/plywood");
    ok = ok && (archive_write_close(zip.archive) == ARCHIVE_OK || fail_on_file(error, path));
    archive_write_free(zip.archive);
    ok &= fclose(file) == 0 || fail_on_file(error, path);
    if (!ok)
        remove(path);
    words_clear(&zip.texts);
    return ok;
}
