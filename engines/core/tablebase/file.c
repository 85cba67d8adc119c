#include "engines/core/tablebase/file.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "protocol/base/text.h"
#include "protocol/os/draft_file.h"
#include "protocol/os/pages.h"
#include "protocol/os/path.h"

// A table is checksummed in pieces. A large one is built in huge pages, for faster random probes.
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

static Header header_for(const TableFile *table, const char *name) {
    Header header = {"Plywood table 1", .size = table->size, .sum = table->sum};
    snprintf(header.name, sizeof header.name, "%s", name);
    return header;
}

// NULL if there is nowhere to keep tables. The caller frees it.
static char *path_of(const char *name) {
    if (table_path && *table_path == '~' && (!table_path[1] || is_folder_separator(table_path[1])))
        return home_folder() ? text_format("%s%s/%s", home_folder(), table_path + 1, name) : NULL;
    if (table_path && *table_path)
        return text_format("%s/%s", table_path, name);
    char *cache = cache_folder(), *path = cache ? text_format("%s/plywood/%s", cache, name) : NULL;
    free(cache);
    return path;
}

static void map_file(TableFile *table, const char *name, size_t size) {
    char *path = path_of(name);
    void *bytes;
    size_t length;
    MappedFile *file = path ? mapped_file_open(path, &bytes, &length) : NULL;
    free(path);
    if (!file)
        return;
    if (length <= sizeof(Header) || (size != ANY_SIZE && length != sizeof(Header) + size)) {
        mapped_file_close(file);
        return;
    }
    *table = (TableFile){(uint8_t *)bytes + sizeof(Header), length - sizeof(Header), .file = file,
                         .next_mapped = mapped};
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

// Returns true once `sum` covers all the data.
static bool finish_sum(TableFile *table, Search *search, double until) {
    while (table->verified < table->size && search_goes_on(search) && now_ms() < until)
        table->verified += sum_piece(table, table->verified, &table->sum);
    return table->verified == table->size;
}

bool table_file_load(TableFile *table, const char *name, size_t size, Search *search,
                     double until) {
    if (table->is_ready)
        return true;
    if (!table->data)
        map_file(table, name, size);
    if (!table->data || !finish_sum(table, search, until))
        return false;
    Header expected = header_for(table, name);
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

// Exchanges a table in private memory for the shared copy on disk, if that passes its checksum.
static void share(TableFile *table, const char *name, Search *search) {
    TableFile built = *table;
    *table = (TableFile){0};
    if (table_file_load(table, name, built.size, search, INFINITY)) {
        table_file_release(&built);
        return;
    }
    table_file_release(table);
    *table = built;
}

static bool may_go_on(void *search) {
    return search_goes_on(search);
}

static bool write_table(TableFile *table, const char *name, Search *search, Error *error) {
    char *path = path_of(name);
    if (!path)
        return fail(error, "there is no HOME: set the option TablePath");
    bool is_summed = finish_sum(table, search, INFINITY);
    *header_of(table) = header_for(table, name);
    bool saved = is_summed && draft_file_publish(path, header_of(table),
                                                 sizeof(Header) + table->size, may_go_on, search);
    bool ok = saved || search->control.stop || errno == EBUSY || fail_on_file(error, path);
    if (saved)
        share(table, name, search);
    free(path);
    return ok;
}

void table_file_save(TableFile *table, const char *name, Search *search) {
    static bool warned;
    Error error;
    table_files_check(); // it may have been built from them
    table->is_ready = true;
    if (!write_table(table, name, search, &error) && !warned) {
        search_note(search, "the endgame tables cannot be saved, and last only this run: %s",
                    error.text);
        warned = true;
    }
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
    TableFile afresh = {table->data, table->size};
    return finish_sum(&afresh, NULL, INFINITY) && afresh.sum == table->sum;
}

// After a write, a right checksum proves nothing: the data may have been wrong for a while.
void table_files_check(void) {
    for (const TableFile *table = mapped; table; table = table->next_mapped) {
        FileChange change = table->is_ready ? mapped_file_change(table->file) : FILE_UNCHANGED;
        if (change == FILE_WRITTEN || (change == FILE_TOUCHED && !still_has_its_sum(table)))
            mapped_file_abort(table->file);
    }
}
