#include "protocol/os/posix/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "protocol/base/text.h"
#include "protocol/base/words.h"

static char *root;
static Words folders;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

static void remove_root(void) {
    nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static _Noreturn void remove_root_when_closed(int pipe_end) {
    setsid();
    dup2(pipe_end, STDIN_FILENO);
    for (int fd = STDOUT_FILENO; fd < sysconf(_SC_OPEN_MAX) && fd < 65536; fd++)
        close(fd);
    for (char byte; read(STDIN_FILENO, &byte, 1) < 0 && errno == EINTR;)
        continue;
    remove_root();
    _exit(0);
}

// If we are killed, our end of the pipe closes and another process cleans up. It is started by a
// double fork, so that waiting for our own children does not wait for it.
static void clean_up_after_kill(void) {
    int ends[2];
    if (pipe(ends) != 0)
        return;
    pid_t child = fork();
    if (child == 0 && fork() == 0)
        remove_root_when_closed(ends[0]);
    if (child == 0)
        _exit(0);
    if (child > 0)
        waitpid(child, NULL, 0);
    close(ends[0]);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
}

static bool make_root(Error *error) {
    const char *parent = getenv("TMPDIR");
    char *path = text_format("%s/plywood-XXXXXX", parent && *parent ? parent : "/tmp");
    root = mkdtemp(path) ? realpath(path, NULL) : NULL;
    if (root) {
        atexit(remove_root);
        clean_up_after_kill();
    } else {
        error_set_errno(error, path);
        error_set(error, "cannot make the folder %s", error->text);
    }
    free(path);
    return root != NULL;
}

const char *scratch_folder(Error *error) {
    if (!root && !make_root(error))
        return NULL;
    const char *path = words_adopt(&folders, text_format("%s/%zu", root, folders.count));
    return mkdir(path, 0700) == 0 || fail_on_file(error, path) ? path : NULL;
}

static bool sharing_writes;

// The sticky bit keeps others from putting a link in the place of one of our files.
static int share_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)walk;
    mode_t mode = status->st_mode & S_IXUSR ? 0755 : 0644;
    if (type != FTW_SL)
        chmod(path, !sharing_writes ? mode : type == FTW_D ? 01777 : mode | 0666);
    return 0;
}

// Only once, since afterwards the folder may hold other users' links.
void scratch_share(const char *path, bool writable) {
    struct stat status;
    if (words_index(folders, path) < 0 || stat(path, &status) != 0 || status.st_mode & S_IXOTH)
        return;
    sharing_writes = writable;
    nftw(path, share_entry, 16, FTW_PHYS);
    chmod(root, 0711);
}
