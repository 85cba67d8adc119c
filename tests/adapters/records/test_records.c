#include <stdlib.h>
#include <string.h>

#include "adapters/core/records/record_reader.h"
#include "tests/check_main.h"

// What the reader finds: r for a record, b for a bad one and c for a cut-off one, with its line.
static const char *findings(const char *text) {
    static char found[100];
    TextFile file = textfile_of(fmemopen((char *)text, strlen(text), "r"));
    char *end = found;
    *end = '\0';
    json_t *json;
    int line;
    Error error;
    for (RecordStatus status; (status = record_next(&file, &json, &line, &error)) != RECORD_END;) {
        end += sprintf(end, "%c%d", "r-cb"[status], line);
        json_decref(json);
    }
    textfile_close(&file);
    return found;
}

TEST(a_record_may_take_several_lines_or_share_one) {
    ck_assert_str_eq(findings("\n{\"a\":\"}\"}{}\r\n{\n \"b\": {}\n}\n\n"), "r2r2r3");
}

TEST(a_bad_record_does_not_hide_the_next) {
    ck_assert_str_eq(findings("junk {}\n{\"a\":[1,\n{}\n{\"a\":\"x\n{}"), "b1b2r3b4r5");
}

TEST(only_the_last_record_can_be_cut_off) {
    ck_assert_str_eq(findings("{}\n{\"a\":tr"), "r1c2");
    ck_assert_str_eq(findings("{}\n{\"a\":\"x\n"), "r1c2");
    ck_assert_str_eq(findings("{}\n{\"a\" 1, \"b\": 2}\n"), "r1b2");
    ck_assert_str_eq(findings("{}\n{\"a\":1,}\n"), "r1b2");
    ck_assert_str_eq(findings("{}\njunk"), "r1b2");
}
