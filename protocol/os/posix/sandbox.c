// The sandbox is bubblewrap, so it starts only on Linux.
#include "protocol/os/sandbox.h"

#include <ftw.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "protocol/base/text.h"
#include "protocol/os/path.h"
#include "protocol/os/posix/scratch.h"

const char *const SANDBOX_ABSENCE = NULL;
const char SANDBOX_ADVICE[] =
    "It needs Linux, the package bubblewrap, and user namespaces, which containers often forbid. "
    "On Ubuntu 24.04, install apparmor-profiles, copy "
    "/usr/share/apparmor/extra-profiles/bwrap-userns-restrict to /etc/apparmor.d, and run "
    "`systemctl reload apparmor`";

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

// The folders that a program may write to. Each is a tmpfs of limited size.
enum { SHARED_MEMORY, TEMPORARY, OWN_FOLDER, WRITABLE_FOLDERS };

// Bubblewrap before 0.7 cannot limit a tmpfs. Then they are mounted before it starts, in a
// namespace that nobody else sees, at these points. Otherwise these are NULL.
static const char *mount_points[WRITABLE_FOLDERS];

// Its arguments are pairs of a size and a mount point, "--", and the command.
static const char MOUNT_AND_START[] =
    "while [ \"$1\" != -- ]; do "
    "mount -n -t tmpfs -o \"nosuid,nodev,mode=755,size=$1\" tmpfs \"$2\" || exit; shift 2; "
    "done; shift; exec /usr/bin/env -i \"PATH=$PATH\" \"$@\"";

bool sandbox_adapt(const char *complaint) {
    if (mount_points[0] || !strstr(complaint, "--size"))
        return false;
    for (int i = 0; i < WRITABLE_FOLDERS; i++)
        if (!(mount_points[i] = scratch_folder(&(Error){0})))
            return false;
    return true;
}

static void add_number(Words *argv, int64_t number) {
    words_adopt(argv, text_format("%lld", (long long)number));
}

static void add_tmpfs(Words *argv, int which, const char *path, const int64_t *sizes) {
    if (mount_points[which]) {
        add(argv, "--bind", mount_points[which], path);
        return;
    }
    add(argv, "--size");
    add_number(argv, sizes[which]);
    add(argv, "--tmpfs", path);
}

static void add_system(Words *argv) {
    glob_t found = {0};
    for (size_t i = 0; i < COUNT(SYSTEM); i++)
        glob(SYSTEM[i], i ? GLOB_APPEND : 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        add(argv, "--ro-bind-try", found.gl_pathv[i], found.gl_pathv[i]);
    globfree(&found);
    add(argv, "--proc", "/proc", "--dev", "/dev");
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

// Mounting takes a user namespace in which we are root. The program gets our own ids back.
static void add_bwrap_after_mounts(Words *argv, const int64_t *sizes) {
    add(argv, "unshare", "--map-root-user", "--mount", "/bin/sh", "-c", MOUNT_AND_START, "sandbox");
    for (int i = 0; i < WRITABLE_FOLDERS; i++) {
        add_number(argv, sizes[i]);
        add(argv, mount_points[i]);
    }
    add(argv, "--", "bwrap", "--unshare-user", "--uid");
    add_number(argv, geteuid());
    add(argv, "--gid");
    add_number(argv, getegid());
}

// `env -i` keeps our environment from bubblewrap's own process, which the program can see.
static void add_isolation(Words *argv, const int64_t *sizes) {
    const char *path = getenv("PATH");
    add(argv, "/usr/bin/env", "-i");
    words_adopt(argv, text_format("PATH=%s", path ? path : "/usr/bin"));
    if (mount_points[OWN_FOLDER])
        add_bwrap_after_mounts(argv, sizes);
    else
        add(argv, "bwrap");
    add(argv, "--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session");
    add(argv, "--setenv", "PATH", "/usr/local/bin:/usr/bin:/bin");
    add(argv, "--setenv", "HOME", "/tmp", "--setenv", "LANG", "C.UTF-8");
}

static void add_files(Words *argv, const Sandbox *sandbox, const int64_t *sizes) {
    add_system(argv);
    add_tmpfs(argv, SHARED_MEMORY, "/dev/shm", sizes);
    add_tmpfs(argv, TEMPORARY, "/tmp", sizes);
    for (size_t i = 0; i < sandbox->reads.count; i++)
        add(argv, "--ro-bind-try", sandbox->reads.at[i], sandbox->reads.at[i]);
    if (!sandbox->folder) {
        add(argv, "--dir", "/run/original");
    } else if (sandbox->keeps_writes) {
        add(argv, "--bind", sandbox->folder, sandbox->folder);
    } else {
        add(argv, "--ro-bind", sandbox->folder, "/run/original");
        add_tmpfs(argv, OWN_FOLDER, sandbox->folder, sizes);
    }
    add(argv, "--remount-ro", "/dev", "--remount-ro", "/");
}

static void add_start(Words *argv, const Sandbox *sandbox) {
    const char *folder = sandbox->folder ? sandbox->folder : "/tmp";
    if (sandbox->python_path)
        add(argv, "--setenv", "PYTHONPATH", sandbox->python_path);
    add(argv, "--chdir", folder, "--");
    if (sandbox->waits)
        add(argv, "/bin/sh", "-c", "echo && read -r line && exec \"$@\"", "sandbox");
    if (sandbox->keeps_writes) // to the real disk
        add(argv, "prlimit", "--fsize=268435456", "--");
    else
        add(argv, "/bin/sh", "-c", COPY_AND_START, "sandbox", folder,
            sandbox->dir ? sandbox->dir : folder);
}

void sandbox_wrap(const Sandbox *sandbox, Words *argv, Confinement *confinement) {
    int64_t sizes[WRITABLE_FOLDERS] = {WRITABLE_BYTES, WRITABLE_BYTES, WRITABLE_BYTES};
    if (sandbox->folder)
        sizes[OWN_FOLDER] += folder_bytes(sandbox->folder);
    Words all = {0};
    add_isolation(&all, sizes);
    add_files(&all, sandbox, sizes);
    add_start(&all, sandbox);
    add_list(&all, (const char *const *)argv->at);
    words_clear(argv);
    *argv = all;
    confinement->dir = NULL;
    confinement->most_tasks = MOST_TASKS;
    confinement->is_wrapped = true;
}

bool sandbox_can_change_user(void) {
    char *setpriv = program_find("setpriv");
    bool can = setpriv && geteuid() == 0;
    free(setpriv);
    return can;
}

void sandbox_wrap_as_nobody(const Sandbox *sandbox, Words *argv, Confinement *confinement) {
    if (sandbox->folder)
        scratch_share(sandbox->folder, true);
    for (size_t i = 0; i < sandbox->reads.count; i++)
        scratch_share(sandbox->reads.at[i], false);
    Words all = {0};
    add(&all, "setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", "--no-new-privs");
    add(&all, "env", "-i", "PATH=/usr/local/bin:/usr/bin:/bin", "HOME=/tmp", "LANG=C.UTF-8");
    if (sandbox->python_path)
        words_adopt(&all, text_format("PYTHONPATH=%s", sandbox->python_path));
    add_list(&all, (const char *const *)argv->at);
    words_clear(argv);
    *argv = all;
    confinement->most_tasks = MOST_TASKS;
}
