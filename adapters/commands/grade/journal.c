#include "adapters/commands/grade/journal.h"

#include <inttypes.h>
#include <stdlib.h>

#include "adapters/core/io/files/output_file.h"
#include "adapters/core/io/files/path.h"
#include "config/textfile.h"
#include "protocol/os/lock_file.h"

static char *key_text(uint64_t key) {
    return text_format("%016" PRIx64, key);
}

// A line that was cut short is no JSON, and its program is graded again.
static void read_lines(Journal *journal, FILE *in) {
    char *line = NULL;
    size_t length = 0;
    for (int byte = 0; byte != EOF;) {
        if ((byte = getc_unlocked(in)) != EOF)
            ARRAY_PUSH(line, length) = (char)byte;
        if (length == 0 || (byte != '\n' && byte != EOF))
            continue;
        json_t *json = json_loadb(line, length, 0, NULL);
        const char *key = json_string_value(json_object_get(json, "key"));
        if (key)
            json_object_set(journal->earlier, key, json);
        json_decref(json);
        length = 0;
        if (byte == EOF)
            fputc('\n', journal->file);
    }
    free(line);
}

bool journal_open(Journal *journal, const char *folder, Error *error) {
    static const Purpose JOURNAL = {"a journal of grades", .grows = true, .signature = "^\\{"};
    *journal = (Journal){text_format("%s/grades.jsonl", folder), .earlier = json_object()};
    if (!path_make_parents(journal->path, error) ||
        !(journal->file = output_open(journal->path, &JOURNAL, true, error)))
        return false;
    FILE *in = fopen(journal->path, "r");
    if (!in)
        return fail_on_file(error, journal->path);
    bool is_ours = lock_whole_file(fileno(journal->file));
    if (is_ours)
        read_lines(journal, in);
    fclose(in);
    return is_ours || fail(error, "another `plywood grade` is writing to %s", folder);
}

void journal_close(Journal *journal) {
    if (journal->file)
        fclose(journal->file);
    json_decref(journal->earlier);
    free(journal->path);
}

bool journal_find(const Journal *journal, uint64_t key, Grade *grade) {
    char *text = key_text(key);
    bool found = grade_from_json(grade, json_object_get(journal->earlier, text));
    if (!found)
        grade_free(grade);
    free(text);
    return found;
}

bool journal_add(Journal *journal, uint64_t key, const Grade *grade, Error *error) {
    if (!journal->file)
        return true;
    char *text = key_text(key);
    json_t *json = grade_to_json(grade);
    json_object_set_new(json, "key", json_string(text));
    bool ok = json_dumpf(json, journal->file, JSON_COMPACT) == 0 &&
              fputc('\n', journal->file) != EOF && fflush(journal->file) == 0;
    json_decref(json);
    free(text);
    return ok || fail_on_file(error, journal->path);
}
