// The sandbox is bubblewrap, so it starts only on Linux.
#include "protocol/os/sandbox.h"

#include <ftw.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

#include "protocol/base/text.h"

// The supervisor ends a program that passes MOST_TASKS. The kernel's limit holds a fork bomb back
// until the supervisor has seen it.
enum { MOST_TASKS = 512, WRITABLE_BYTES = 64 << 20 };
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

static int64_t bytes_found;

static int count_bytes(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)path, (void)walk;
    bytes_found += type == FTW_F ? status->st_size + status->st_blksize : 0;
    return 0;
}

static int64_t folder_bytes(const char *folder) {
    bytes_found = 0;
    nftw(folder, count_bytes, 16, FTW_PHYS);
    return bytes_found;
}

// `env -i` keeps our environment from bubblewrap's own process, which the program can see.
static void add_isolation(Words *argv) {
    const char *path = getenv("PATH");
    add(argv, "/usr/bin/env", "-i");
    words_adopt(argv, text_format("PATH=%s", path ? path : "/usr/bin"));
    add(argv, "bwrap", "--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session");
    add(argv, "--setenv", "PATH", "/usr/local/bin:/usr/bin:/bin");
    add(argv, "--setenv", "HOME", "/tmp", "--setenv", "LANG", "C.UTF-8");
}

void sandbox_wrap(const Sandbox *sandbox, Words *argv, Confinement *confinement) {
    Words all = {0};
    add_isolation(&all);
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
    if (sandbox->waits)
        add(&all, "/bin/sh", "-c", "echo && read -r line && exec \"$@\"", "sandbox");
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
