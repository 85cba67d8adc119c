#include "adapters/commands/grade/export/writers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/commands/grade/text.h"
#include "adapters/core/io/files/output_file.h"
#include "adapters/core/io/text/escape.h"
#include "adapters/core/io/text/text_builder.h"
#include "adapters/core/io/text/text_table.h"
#include "adapters/core/records/record.h"

enum { LONGEST_FILE_NAME = 100 };

static const char *const VERDICTS[] = {"not marked", "passed", "failed"};

// The test's message, and what the terminal shows under it, with each line through `write_line`.
static void write_feedback(FILE *out, const TestResult *test,
                           void (*write_line)(FILE *out, const char *line)) {
    TextBuilder builder;
    fprintf(text_begin(&builder), "%s\n", test->message);
    test_write_feedback(builder.out, test);
    char *text = text_end(&builder);
    for (char *rest = text; rest && *rest; fputc('\n', out))
        write_line(out, strsep(&rest, "\n"));
    free(text);
}

static void write_plain_text(FILE *out, const char *text) {
    char *printable = text_printable(text);
    fputs(printable, out);
    free(printable);
}

// An unmarked test has no score, so that a person can give those points in Gradescope's own rubric.
static json_t *test_to_gradescope(const TestResult *test) {
    TextBuilder builder;
    write_feedback(text_begin(&builder), test, write_plain_text);
    char *output = text_end(&builder);
    json_t *json = json_pack("{so ss}", "name", json_text(test->name), "output", output);
    free(output);
    if (test->status != TEST_UNMARKED)
        json_object_update_new(json, json_pack("{sf sf ss}", "score", test->points, "max_score",
                                               test->out_of, "status", VERDICTS[test->status]));
    return json;
}

json_t *grade_to_gradescope(const Grade *grade) {
    json_t *tests = json_array();
    for (size_t i = 0; i < grade->count; i++)
        json_array_append_new(tests, test_to_gradescope(&grade->tests[i]));
    GradeTotal total = grade_total(grade);
    json_t *json = json_pack("{sf so}", "score", total.points, "tests", tests);
    if (total.unmarked > 0)
        json_object_set_new(json, "output",
                            json_sprintf("%g more points are marked by a person.", total.unmarked));
    return json;
}

static void write_attribute(FILE *out, const char *name, const char *value) {
    fprintf(out, " %s=\"", name);
    write_markup_text(out, value);
    fputc('"', out);
}

static void write_test_case(FILE *out, const Grade *grade, const TestResult *test) {
    const char *tag = (const char *[]){"skipped", "system-out", "failure"}[test->status];
    fputs("    <testcase", out);
    write_attribute(out, "classname", grade->name);
    write_attribute(out, "name", test->name);
    fprintf(out, "><%s", tag);
    if (test->status != TEST_PASSED)
        write_attribute(out, "message", test->message);
    fputc('>', out);
    write_feedback(out, test, write_markup_text);
    fprintf(out, "</%s></testcase>\n", tag);
}

void grades_write_junit(FILE *out, const Grade *grades, size_t count) {
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n", out);
    for (const Grade *grade = grades; grade < grades + count; grade++) {
        int with_status[COUNT(VERDICTS)] = {0};
        for (size_t i = 0; i < grade->count; i++)
            with_status[grade->tests[i].status]++;
        fputs("  <testsuite", out);
        write_attribute(out, "name", grade->name);
        fprintf(out, " tests=\"%zu\" failures=\"%d\" errors=\"0\" skipped=\"%d\">\n", grade->count,
                with_status[TEST_FAILED], with_status[TEST_UNMARKED]);
        for (size_t i = 0; i < grade->count; i++)
            write_test_case(out, grade, &grade->tests[i]);
        fputs("  </testsuite>\n", out);
    }
    fputs("</testsuites>\n", out);
}

static const char PAGE_HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<style>\n"
    ":root { color-scheme: light dark; }\n"
    "body { font: 16px/1.4 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; "
    "padding: 0 1rem; overflow-wrap: break-word; }\n"
    "pre { overflow-x: auto; background: #8882; padding: .7rem; border-left: 4px solid #d54; }\n"
    "table { border-collapse: collapse; }\n"
    "th, td { padding: .3rem .6rem; text-align: right; vertical-align: top; "
    "border-bottom: 1px solid #8884; }\n"
    ".text { text-align: left; }\n</style>\n";

static void write_marks(FILE *out, const Grade *grade) {
    TextTable table = {0};
    text_table_add_columns(&table, "Test|Result|Points|Of|Why");
    for (const TestResult *test = grade->tests; test < grade->tests + grade->count; test++) {
        text_table_add(&table, "%s", test->name);
        text_table_add(&table, "%s", VERDICTS[test->status]);
        if (test->status == TEST_UNMARKED)
            text_table_add(&table, "%s", "");
        else
            text_table_add(&table, "%g", test->points);
        text_table_add(&table, "%g", test->out_of);
        text_table_add(&table, "%s", test->message);
    }
    text_table_write_html(out, &table, NULL);
    text_table_free(&table);
}

static void write_page(FILE *out, const char *game, const Grade *grade) {
    GradeTotal total = grade_total(grade);
    fputs(PAGE_HEAD, out);
    write_markup_element(out, "title", "%s: %s", grade->name, game);
    write_markup_element(out, "h1", "%s: %g of %g", grade->name, total.points, total.out_of);
    if (total.unmarked > 0)
        write_markup_element(out, "p", "%g of the points are left for a person to mark.",
                             total.unmarked);
    write_marks(out, grade);
    for (const TestResult *test = grade->tests; test < grade->tests + grade->count; test++) {
        if (test->status != TEST_FAILED)
            continue;
        write_markup_element(out, "h2", "Failed: %s", test->name);
        fputs("<pre>", out);
        write_feedback(out, test, write_markup_text);
        fputs("</pre>\n", out);
    }
    fputs("</html>\n", out);
}

// A name that is safe on any system, and differs from those taken by more than its letter case.
static const char *page_name(const Grade *grade, Words *taken) {
    char *stem = text_format("%.*s%s%.40s", LONGEST_FILE_NAME, grade->name, grade->id ? "_" : "",
                             grade->id ? grade->id : "");
    text_make_printable(stem);
    for (char *at = stem; *at; at++)
        if (!(*at & 0x80) && !isalnum(*at))
            *at = '_';
    char *name = text_format("%s.html", stem);
    for (int copy = 2; names_find(NAMES_OF(taken->at, taken->count), name) >= 0; copy++) {
        free(name);
        name = text_format("%s-%d.html", stem, copy);
    }
    free(stem);
    return words_adopt(taken, name);
}

bool grades_write_pages(const char *folder, const char *game, const Grade *grades, size_t count,
                        Error *error) {
    static const Purpose PAGE = {"a page of feedback"};
    Words names = {0};
    bool ok = true;
    for (const Grade *grade = grades; grade < grades + count; grade++) {
        TextBuilder builder;
        write_page(text_begin(&builder), game, grade);
        char *page = text_end(&builder);
        char *path = text_format("%s/%s", folder, page_name(grade, &names));
        ok &= output_replace(path, &PAGE, page, error);
        free(path);
        free(page);
    }
    words_clear(&names);
    return ok;
}
