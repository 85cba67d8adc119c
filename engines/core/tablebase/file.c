#include "engines/core/tablebase/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engines/core/bits.h"
#include "protocol/base/text.h"

// A table is checksummed in pieces. It is written in huge pages, since the system may then map it
// in them, which makes a random probe faster. A large one is built in them too.
enum { PIECE = 1 << 18, HUGE_PAGE = 2 << 20, LARGE_TABLE = 32 * HUGE_PAGE };

// A file is this header, and then the data.
typedef struct {
    char magic[16];
    char name[96];
    uint64_t size, sum;
} Header;

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

char *table_path;

static TableFile *mapped; // a list of those that are mapped from files

static Header *header_of(const TableFile *table) {
    return (Header *)table->data - 1;
}

static Header header_for(const char *name, size_t size, uint64_t sum) {
    Header header = {"Plywood table 1", .size = size, .sum = sum};
    snprintf(header.name, sizeof header.name, "%s", name);
    return header;
}

// NULL if there is nowhere to keep tables. The caller frees it.
static char *path_of(const char *name) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (table_path && (text_equal(table_path, "~") || text_after(table_path, "~/")))
        return home && *home ? text_format("%s%s/%s", home, table_path + 1, name) : NULL;
    if (table_path && *table_path)
        return text_format("%s/%s", table_path, name);
    if (cache && *cache == '/')
        return text_format("%s/plywood/%s", cache, name);
    return home && *home ? text_format("%s/.cache/plywood/%s", home, name) : NULL;
}

// Reading past the end of a truncated file raises SIGBUS. Zeros take the table's place, so that the
// search can end, and then table_files_were_changed() discards what it found.
static void on_bus_error(int number, siginfo_t *info, void *context) {
    (void)context;
    for (const TableFile *table = mapped; table; table = table->next_mapped) {
        size_t length = sizeof(Header) + table->size;
        if ((uintptr_t)info->si_addr - (uintptr_t)header_of(table) < length &&
            mmap(header_of(table), length, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1,
                 0) != MAP_FAILED)
            return;
    }
    signal(number, SIG_DFL);
}

bool table_files_were_changed(void) {
    struct stat status;
    for (const TableFile *table = mapped; table; table = table->next_mapped)
        if (fstat(table->fd, &status) != 0 ||
            (size_t)status.st_size != sizeof(Header) + table->size ||
            status.st_mtim.tv_sec != table->modified.tv_sec ||
            status.st_mtim.tv_nsec != table->modified.tv_nsec)
            return true;
    return false;
}

// On success the table owns `fd`.
static bool map_file(TableFile *table, int fd, size_t size) {
    struct stat status;
    if (fstat(fd, &status) != 0 || (size_t)status.st_size <= sizeof(Header))
        return false;
    size = size == ANY_SIZE ? (size_t)status.st_size - sizeof(Header) : size;
    if ((size_t)status.st_size != sizeof(Header) + size)
        return false;
    Header *header = mmap(NULL, sizeof(Header) + size, PROT_READ, MAP_SHARED, fd, 0);
    if (header == MAP_FAILED)
        return false;
    table_file_release(table);
    *table = (TableFile){(uint8_t *)(header + 1), size, .fd = fd, .modified = status.st_mtim,
                         .next_mapped = mapped};
    mapped = table;
    sigaction(SIGBUS, &(struct sigaction){.sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO},
              NULL);
    return true;
}

// Adds the next piece to the checksum, and returns its length.
static size_t sum_piece(const TableFile *table, size_t start, uint64_t *sum) {
    size_t length = (size_t)min64((int64_t)(table->size - start), PIECE);
    uint64_t piece = 0, word;
    for (size_t i = 0; i + sizeof word <= length; i += sizeof word) {
        memcpy(&word, table->data + start + i, sizeof word);
        piece += scramble(word + i);
    }
    word = 0;
    memcpy(&word, table->data + start + length - length % sizeof word, length % sizeof word);
    *sum = scramble(*sum ^ piece) + word;
    return length;
}

bool table_file_load(TableFile *table, const char *name, size_t size, Pacer pacer) {
    if (table->is_ready)
        return true;
    if (!table->data) {
        char *path = path_of(name);
        int fd = path ? open(path, O_RDONLY | O_NONBLOCK) : -1;
        free(path);
        if (fd >= 0 && !map_file(table, fd, size))
            close(fd);
    }
    size = table->size;
    while (table->data && table->verified < size && pacer.may_go_on(pacer.context))
        table->verified += sum_piece(table, table->verified, &table->sum);
    if (!table->data || table->verified < size)
        return false;
    Header expected = header_for(name, size, table->sum);
    table->is_ready = memcmp(header_of(table), &expected, sizeof expected) == 0;
    if (!table->is_ready)
        table_file_release(table);
    return table->is_ready;
}

bool table_file_create(TableFile *table, size_t size) {
    table_file_release(table);
    Header *header = mmap(NULL, sizeof(Header) + size, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (header != MAP_FAILED)
        *table = (TableFile){.data = (uint8_t *)(header + 1), .size = size};
#ifdef MADV_HUGEPAGE
    if (header != MAP_FAILED && size >= LARGE_TABLE)
        madvise(header, size, MADV_HUGEPAGE);
#endif
    return table->data != NULL;
}

void table_file_shrink(TableFile *table, size_t size) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE),
           kept = (sizeof(Header) + size + page - 1) / page * page;
    if (kept < sizeof(Header) + table->size)
        munmap((char *)header_of(table) + kept, sizeof(Header) + table->size - kept);
    table->size = size;
}

static void make_folders(char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
}

// A table is written as a draft and then renamed. The draft has a fixed name, so that one left by a
// killed engine is reused, and whoever holds its lock writes it. Comparing the inodes catches a
// writer that renamed it just before we got the lock.
static int open_draft(const char *draft) {
    int fd = open(draft, O_RDWR | O_CREAT | O_NOFOLLOW, 0666);
    struct stat opened, named;
    if (fd < 0 || (flock(fd, LOCK_EX | LOCK_NB) == 0 && fstat(fd, &opened) == 0 &&
                   stat(draft, &named) == 0 && opened.st_ino == named.st_ino))
        return fd;
    close(fd);
    errno = EBUSY;
    return -1;
}

static bool write_at(int fd, const void *bytes, size_t length, size_t offset) {
    errno = ENOSPC; // the cause of a short write
    return pwrite(fd, bytes, length, (off_t)offset) == (ssize_t)length;
}

static bool write_table(int fd, const TableFile *table, const char *name, Pacer pacer) {
    uint64_t sum = 0;
    size_t total = sizeof(Header) + table->size, summed = 0;
    for (size_t start = 0, length; start < total; start += length) {
        length = (size_t)min64((int64_t)(total - start), HUGE_PAGE);
        while (summed < table->size && summed < start + length)
            summed += sum_piece(table, summed, &sum);
        if (!write_at(fd, (char *)header_of(table) + start, length, start))
            return false;
        if (!pacer.may_go_on(pacer.context)) {
            errno = ECANCELED;
            return false;
        }
    }
    Header header = header_for(name, table->size, sum);
    return write_at(fd, &header, sizeof header, 0);
}

static mode_t read_only_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0444 & ~mask;
}

bool table_file_save(TableFile *table, const char *name, Pacer pacer, Error *error) {
    table->is_ready = true;
    char *path = path_of(name);
    if (!path)
        return fail(error, "there is no HOME: set the option TablePath");
    make_folders(path);
    char *draft = text_format("%s.part", path);
    int fd = open_draft(draft);
    bool saved = fd >= 0 && ftruncate(fd, 0) == 0 && write_table(fd, table, name, pacer) &&
                 rename(draft, path) == 0;
    bool ok = saved || errno == EBUSY || fail(error, "%s: %s", path, strerror(errno));
    if (saved)
        fchmod(fd, read_only_mode());
    else if (fd >= 0)
        unlink(draft);
    // The shared copy replaces our private one.
    if (fd >= 0 && !(saved && map_file(table, fd, table->size)))
        close(fd);
    table->is_ready = true;
    free(draft);
    free(path);
    return ok;
}

void table_file_release(TableFile *table) {
    TableFile **link = &mapped;
    while (*link && *link != table)
        link = &(*link)->next_mapped;
    if (*link) {
        *link = table->next_mapped;
        close(table->fd);
    }
    if (table->data)
        munmap(header_of(table), sizeof(Header) + table->size);
    *table = (TableFile){0};
}
