#include "protocol/os/mapped_file.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "protocol/base/text.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

struct MappedFile {
    int fd;
    void *bytes;
    struct stat opened;
    struct timespec touched; // its ctime when last asked
    char *last_words;        // made beforehand, since a signal handler cannot format
    MappedFile *next;
};

static MappedFile *open_files;

// Reading past the end of a truncated file raises SIGBUS. Following garbage raises any of these.
static const int CRASHES[] = {SIGBUS, SIGSEGV, SIGILL, SIGFPE, SIGABRT};
static struct sigaction earlier_actions[COUNT(CRASHES)];

static bool same_time(struct timespec a, struct timespec b) {
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

static bool was_written(const MappedFile *file, struct stat *now) {
    return fstat(file->fd, now) != 0 || now->st_size != file->opened.st_size ||
           !same_time(now->st_mtim, file->opened.st_mtim);
}

FileChange mapped_file_change(MappedFile *file) {
    struct stat now;
    if (was_written(file, &now))
        return FILE_WRITTEN;
    bool is_touched = !same_time(now.st_ctim, file->touched) && now.st_nlink > 0;
    file->touched = now.st_ctim;
    return is_touched ? FILE_TOUCHED : FILE_UNCHANGED;
}

void mapped_file_abort(const MappedFile *file) {
    ssize_t ignored = write(STDERR_FILENO, file->last_words, strlen(file->last_words));
    (void)ignored;
    _exit(STATUS_FAILED);
}

// A crash that no file explains takes its usual course.
static void on_crash(int number) {
    struct stat now;
    for (const MappedFile *file = open_files; file; file = file->next)
        if (was_written(file, &now) || !same_time(now.st_ctim, file->opened.st_ctim))
            mapped_file_abort(file);
    for (size_t i = 0; i < COUNT(CRASHES); i++)
        sigaction(CRASHES[i], &earlier_actions[i], NULL);
    raise(number);
}

static void catch_crashes(void) {
    static bool is_catching;
    for (size_t i = 0; i < COUNT(CRASHES) && !is_catching; i++)
        sigaction(CRASHES[i], &(struct sigaction){.sa_handler = on_crash}, &earlier_actions[i]);
    is_catching = true;
}

MappedFile *mapped_file_open(const char *path, void **bytes, size_t *size) {
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return NULL;
    struct stat status;
    *size = fstat(fd, &status) == 0 ? (size_t)status.st_size : 0;
    if (*size == 0 || (*bytes = mmap(NULL, *size, PROT_READ, MAP_SHARED, fd, 0)) == MAP_FAILED) {
        close(fd);
        return NULL;
    }
    char *last_words = text_format("%s was changed while in use, so the work in hand is dropped. "
                                   "To replace such a file safely, use mv, not cp\n",
                                   path);
    MappedFile *file = allocate(1, sizeof *file);
    *file = (MappedFile){fd, *bytes, status, status.st_ctim, last_words, open_files};
    open_files = file;
    catch_crashes();
    return file;
}

void mapped_file_close(MappedFile *file) {
    MappedFile **link = &open_files;
    while (*link != file)
        link = &(*link)->next;
    *link = file->next;
    munmap(file->bytes, (size_t)file->opened.st_size);
    close(file->fd);
    free(file->last_words);
    free(file);
}
