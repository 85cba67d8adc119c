#include "engines/core/tablebase/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engines/core/bits.h"
#include "protocol/base/text.h"
#include "protocol/os/draft_file.h"
#include "protocol/os/pages.h"

// A table is checksummed in pieces. It is written in huge pages, since the system may then map it
// in them, which makes a random probe faster. A large one is built in them too.
enum { PIECE = 1 << 18, LARGE_TABLE = 32 * HUGE_PAGE };

// A file is this header, and then the data.
typedef struct {
    char magic[16];
    char name[96];
    uint64_t size, sum;
} Header;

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

static void map_file(TableFile *table, const char *name, size_t size) {
    char *path = path_of(name);
    MappedFile *file = path ? mapped_file_open(path) : NULL;
    free(path);
    if (!file)
        return;
    size_t length = mapped_file_size(file);
    if (length <= sizeof(Header) || (size != ANY_SIZE && length != sizeof(Header) + size)) {
        mapped_file_close(file);
        return;
    }
    *table = (TableFile){(uint8_t *)mapped_file_bytes(file) + sizeof(Header),
                         length - sizeof(Header), .file = file, .next_mapped = mapped};
    mapped = table;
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
    if (!table->data)
        map_file(table, name, size);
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
    Header *header = pages_allocate(sizeof(Header) + size);
    if (!header)
        return false;
    *table = (TableFile){(uint8_t *)(header + 1), size, .capacity = size};
    if (size >= LARGE_TABLE)
        pages_prefer_huge(header, size);
    return true;
}

static bool write_table(DraftFile *draft, const TableFile *table, const char *name, Pacer pacer) {
    uint64_t sum = 0;
    size_t total = sizeof(Header) + table->size, summed = 0;
    for (size_t start = 0, length; start < total; start += length) {
        length = (size_t)min64((int64_t)(total - start), HUGE_PAGE);
        while (summed < table->size && summed < start + length)
            summed += sum_piece(table, summed, &sum);
        if (!draft_file_write(draft, (char *)header_of(table) + start, length, start))
            return false;
        if (!pacer.may_go_on(pacer.context)) {
            errno = ECANCELED;
            return false;
        }
    }
    Header header = header_for(name, table->size, sum);
    return draft_file_write(draft, &header, sizeof header, 0);
}

// Exchanges a table in private memory for the shared copy on disk, if that passes its checksum.
static void share(TableFile *table, const char *name, Pacer pacer) {
    TableFile built = *table;
    *table = (TableFile){0};
    if (table_file_load(table, name, built.size, pacer)) {
        table_file_release(&built);
        return;
    }
    table_file_release(table);
    *table = built;
}

bool table_file_save(TableFile *table, const char *name, Pacer pacer, Error *error) {
    table_files_check(); // it may have been built from them
    table->is_ready = true;
    char *path = path_of(name);
    if (!path)
        return fail(error, "there is no HOME: set the option TablePath");
    DraftFile *draft = draft_file_open(path);
    bool saved = draft && write_table(draft, table, name, pacer) && draft_file_publish(draft);
    bool ok = saved || errno == EBUSY || fail_on_file(error, path);
    if (draft)
        draft_file_close(draft);
    if (saved)
        share(table, name, pacer);
    free(path);
    return ok;
}

void table_file_release(TableFile *table) {
    if (table->file) {
        TableFile **link = &mapped;
        while (*link != table)
            link = &(*link)->next_mapped;
        *link = table->next_mapped;
        mapped_file_close(table->file);
    } else if (table->data) {
        pages_free(header_of(table), sizeof(Header) + table->capacity);
    }
    *table = (TableFile){0};
}

bool table_files_may_have_changed(void) {
    for (const TableFile *table = mapped; table; table = table->next_mapped)
        if (mapped_file_change(table->file) != FILE_UNCHANGED)
            return true;
    return false;
}

static bool still_has_its_sum(const TableFile *table) {
    uint64_t sum = 0;
    for (size_t done = 0; done < table->size;)
        done += sum_piece(table, done, &sum);
    return sum == table->sum;
}

// After a write, a right checksum proves nothing: the data may have been wrong for a while.
void table_files_check(void) {
    for (const TableFile *table = mapped; table; table = table->next_mapped) {
        FileChange change = table->is_ready ? mapped_file_change(table->file) : FILE_UNCHANGED;
        if (change == FILE_WRITTEN || (change == FILE_TOUCHED && !still_has_its_sum(table)))
            mapped_file_abort(table->file);
    }
}
