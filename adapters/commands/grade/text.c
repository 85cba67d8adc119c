#include "adapters/commands/grade/text.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/terminal/terminal.h"
#include "adapters/core/io/text/text_builder.h"
#include "adapters/core/io/text/text_table.h"
#include "protocol/base/text.h"

enum { WIDTH = 100 };

static void write_indented(FILE *out, const char *prefix, const char *lines) {
    for (size_t length; *lines; lines += length + (lines[length] != '\0')) {
        length = strcspn(lines, "\n");
        fprintf(out, "%s%.*s\n", length ? prefix : "", (int)length, lines);
    }
}

// Goes on from `column`, and breaks lines between words.
static void write_wrapped(FILE *out, const char *text, int column, int indent) {
    Words words = words_split(text);
    for (size_t i = 0; i < words.count; i++) {
        if (i > 0 && column + 1 + (int)strlen(words.at[i]) > WIDTH)
            column = fprintf(out, "\n%*s", indent, "") - 1;
        else if (i > 0)
            column += fprintf(out, " ");
        column += fprintf(out, "%s", words.at[i]);
    }
    fputc('\n', out);
    free(words.at);
}

void test_write_feedback(FILE *out, const TestResult *test) {
    const Counterexample *example = &test->example;
    if (example->drawing) {
        write_indented(out, "  ", example->drawing);
        fputc('\n', out);
    }
    if (example->explanation)
        write_indented(out, "  ", example->explanation);
    if (example->errors) {
        fputs("  It printed:\n", out);
        write_indented(out, "    ", example->errors);
    }
    if (example->cause) {
        char *sentence = text_format("%s.", example->cause);
        write_wrapped(out, sentence, fprintf(out, "  Likely cause: "), 4);
        free(sentence);
    }
    if (example->command)
        fprintf(out, "  To repeat it: %s\n", example->command);
}

static void write_test(FILE *out, const TestResult *test, int name_width) {
    static const char *const WORDS[] = {"", "ok", "FAIL"};
    static const Ink INKS[] = {INK_FAINT, INK_GOAL, INK_P1};
    bool is_unmarked = test->status == TEST_UNMARKED;
    char *points = is_unmarked ? text_format("?/%g", test->out_of)
                               : text_format("%g/%g", test->points, test->out_of);
    paint(out, INKS[test->status], "%-4s", WORDS[test->status]);
    int column = 4 + fprintf(out, " %5s  %-*s  ", points, name_width, test->name);
    write_wrapped(out, test->message, column, column);
    free(points);
}

static bool repeats_earlier(const Grade *grade, const TestResult *test) {
    for (const TestResult *earlier = grade->tests; earlier < test; earlier++)
        if (!test->example.explanation && text_equal(earlier->message, test->message))
            return true;
    return false;
}

void grade_write_text(FILE *out, const Grade *grade) {
    const TestResult *end = grade->tests + grade->count;
    int name_width = 0;
    for (const TestResult *test = grade->tests; test < end; test++)
        name_width = max(name_width, (int)strlen(test->name));
    for (const TestResult *test = grade->tests; test < end; test++)
        write_test(out, test, name_width);
    for (const TestResult *test = grade->tests; test < end; test++) {
        if ((!test->example.drawing && !test->example.errors) || repeats_earlier(grade, test))
            continue;
        fprintf(out, "\n%s: %s\n\n", test->name,
                test->example.explanation ? "the smallest case that it fails" : "where it failed");
        test_write_feedback(out, test);
    }
    GradeTotal total = grade_total(grade);
    fprintf(out, "\n%s: %g of %g points", grade->name, total.points, total.out_of - total.unmarked);
    fprintf(out, total.unmarked > 0 ? ", and %g more for a person to mark\n" : "\n",
            total.unmarked);
}

// The names of its failed tests, or of those that are unmarked although not `manual`.
static void add_test_names(TextTable *table, const Grade *grade, TestStatus status) {
    TextBuilder builder;
    FILE *out = text_begin(&builder);
    for (const TestResult *test = grade->tests; test < grade->tests + grade->count; test++)
        if (test->status == status && test->kind != TEST_MANUAL)
            fprintf(out, "%s%s", ftell(out) > 0 ? ", " : "", test->name);
    char *names = text_end(&builder);
    text_table_add(table, "%s", names);
    free(names);
}

void grades_write_summary(FILE *out, const Grade *grades, size_t count) {
    TextTable table = {0};
    text_table_add_columns(&table, "Name|Points|Unmarked|Out of|Failed|Cannot tell");
    for (const Grade *grade = grades; grade < grades + count; grade++) {
        GradeTotal total = grade_total(grade);
        text_table_add(&table, "%s", grade->name);
        text_table_add(&table, "%g", total.points);
        text_table_add(&table, "%g", total.unmarked);
        text_table_add(&table, "%g", total.out_of);
        add_test_names(&table, grade, TEST_FAILED);
        add_test_names(&table, grade, TEST_UNMARKED);
    }
    text_table_write_text(out, &table);
    text_table_free(&table);
}
