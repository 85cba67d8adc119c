#include "adapters/core/submissions/sandbox.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "adapters/core/io/files/path.h"
#include "adapters/core/io/loop.h"
#include "adapters/core/io/text/print.h"

// The supervisor ends a program that passes MOST_TASKS. The kernel's limit holds a fork bomb back
// until the supervisor has seen it.
enum { MOST_TASKS = 512, WRITABLE_BYTES = 64 << 20, PROBE_MS = 60000 };
#define KERNEL_LIMITS "prlimit --nproc=1024 --core=0"

// Of /etc, only what interpreters and libraries need.
static const char *const SYSTEM[] = {"/usr",
                                     "/bin",
                                     "/sbin",
                                     "/lib*",
                                     "/etc/alternatives",
                                     "/etc/ld.so.*",
                                     "/etc/java*",
                                     "/etc/python*",
                                     "/etc/localtime",
                                     "/etc/hosts",
                                     "/etc/nsswitch.conf",
                                     "/etc/passwd",
                                     "/etc/mono"};

// Its arguments are the folder, where to start, and the command.
static const char COPY_AND_START[] =
    "cp -RP /run/original/. \"$1\" && cd \"$2\" && shift 2 && exec " KERNEL_LIMITS " -- \"$@\"";

static void add_list(Words *argv, const char *const *list) {
    for (; *list; list++)
        words_append(argv, *list);
}

#define add(argv, ...) add_list(argv, (const char *[]){__VA_ARGS__, NULL})

static void add_tmpfs(Words *argv, const char *path, int64_t bytes) {
    char size[24];
    snprintf(size, sizeof size, "%lld", (long long)bytes);
    add(argv, "--size", size, "--tmpfs", path);
}

static void add_system(Words *argv) {
    glob_t found = {0};
    for (size_t i = 0; i < COUNT(SYSTEM); i++)
        glob(SYSTEM[i], i ? GLOB_APPEND : 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        add(argv, "--ro-bind-try", found.gl_pathv[i], found.gl_pathv[i]);
    globfree(&found);
    add(argv, "--proc", "/proc", "--dev", "/dev");
    add_tmpfs(argv, "/dev/shm", WRITABLE_BYTES);
    add_tmpfs(argv, "/tmp", WRITABLE_BYTES);
}

static int64_t folder_bytes(const char *folder) {
    Words files = folder_files(folder);
    int64_t bytes = 0;
    struct stat status;
    for (size_t i = 0; i < files.count; i++)
        bytes += stat(files.at[i], &status) == 0 ? status.st_size + status.st_blksize : 0;
    words_clear(&files);
    return bytes;
}

// `env -i` keeps our environment from bubblewrap's own process, which the program can see.
static void add_isolation(Words *argv, const Sandbox *sandbox) {
    const char *path = getenv("PATH");
    add(argv, "/usr/bin/env", "-i");
    words_adopt(argv, text_format("PATH=%s", path ? path : "/usr/bin"));
    add(argv, "bwrap", "--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session");
    if (sandbox->has_network)
        add(argv, "--share-net");
    add(argv, "--setenv", "PATH", "/usr/local/bin:/usr/bin:/bin");
    add(argv, "--setenv", "HOME", "/tmp", "--setenv", "LANG", "C.UTF-8");
}

void sandbox_wrap(const Sandbox *sandbox, Words *argv, Confinement *confinement) {
    Words all = {0};
    add_isolation(&all, sandbox);
    add_system(&all);
    for (size_t i = 0; i < sandbox->reads.count; i++)
        add(&all, "--ro-bind-try", sandbox->reads.at[i], sandbox->reads.at[i]);
    bool copies = sandbox->folder && !sandbox->keeps_writes;
    if (copies) {
        add(&all, "--ro-bind", sandbox->folder, "/run/original");
        add_tmpfs(&all, sandbox->folder, folder_bytes(sandbox->folder) + WRITABLE_BYTES);
    } else if (sandbox->folder) {
        add(&all, "--bind", sandbox->folder, sandbox->folder);
    } else {
        add(&all, "--dir", "/run/original");
    }
    const char *folder = sandbox->folder ? sandbox->folder : "/tmp";
    add(&all, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", folder, "--");
    if (!sandbox->keeps_writes)
        add(&all, "/bin/sh", "-c", COPY_AND_START, "sandbox", folder,
            sandbox->dir ? sandbox->dir : folder);
    add_list(&all, (const char *const *)argv->at);
    words_clear(argv);
    *argv = all;
    confinement->dir = NULL;
    confinement->most_tasks = MOST_TASKS;
    confinement->is_wrapped = true;
}

static void on_line(void *outcome, char *line) {
    ((Outcome *)outcome)->spoke |= strlen(line) > 0;
}

static void on_end(void *context, const char *how) {
    Outcome *outcome = context;
    outcome->ended = true;
    error_set(&outcome->how, "%s", how);
}

Outcome run_to_end(Words argv, const Confinement *confinement, double timeout_ms) {
    Outcome outcome = {0};
    struct event_base *base = loop_new();
    Process *process = process_start(
        base, argv.at, &(ProcessSetup){"tool", &outcome, on_line, on_end, *confinement},
        &outcome.how);
    if (process && !loop_until(base, &outcome.ended, timeout_ms))
        error_set(&outcome.how, "did not finish within %.0f s", timeout_ms / 1000);
    char *errors = text_copy(process ? process_last_errors(process) : "");
    for (char *rest = errors; rest && *rest;)
        words_append(&outcome.errors, strsep(&rest, "\n"));
    free(errors);
    process_stop(process, false);
    event_base_free(base);
    return outcome;
}

// Bubblewrap may be installed and still be forbidden, as in most containers, so it is tried once.
static const char *why_unavailable(void) {
    static bool tried;
    static Error problem;
    if (!tried) {
        Words argv = {0};
        Confinement confinement = {0};
        add(&argv, "echo", "ready");
        sandbox_wrap(&(Sandbox){0}, &argv, &confinement);
        Outcome outcome = run_to_end(argv, &confinement, PROBE_MS);
        if (!outcome.spoke)
            error_set(&problem, "bubblewrap cannot run (%s)",
                      outcome.errors.count ? outcome.errors.at[0] : outcome.how.text);
        words_clear(&outcome.errors);
        words_clear(&argv);
        tried = true;
    }
    return problem.text[0] ? problem.text : NULL;
}

bool sandbox_decide(const Player *player, bool *sandboxed, Error *error) {
    static bool warned;
    bool wanted = player->sandbox == SANDBOX_ON || player->sandbox == SANDBOX_AUTO;
    const char *problem = wanted ? why_unavailable() : NULL;
    *sandboxed = wanted && !problem;
    if (problem && player->sandbox == SANDBOX_ON)
        return fail(error, "sandbox=on, but %s", problem);
    if (problem && !warned)
        print_warning("there is no sandbox, so submissions run with your rights: %s", problem);
    warned |= problem != NULL;
    return true;
}
