#include "adapters/commands/grade/grade.h"

#include <math.h>
#include <stdlib.h>

#include "adapters/core/records/record.h"
#include "protocol/base/text.h"

const char *const TEST_KIND_NAMES[] = {"plays", "time", "search", "beats", "optimal", "manual"};

#define FIELD(name)                                                                                \
    { #name, offsetof(Counterexample, name) }
static const struct {
    const char *key;
    size_t offset;
} EXAMPLE_FIELDS[] = {FIELD(position),    FIELD(drawing), FIELD(played), FIELD(right),  FIELD(line),
                      FIELD(explanation), FIELD(cause),   FIELD(errors), FIELD(command)};

static const char **example_field(Counterexample *example, size_t index) {
    return (const char **)((char *)example + EXAMPLE_FIELDS[index].offset);
}

GradeTotal grade_total(const Grade *grade) {
    GradeTotal total = {0};
    for (const TestResult *test = grade->tests; test < grade->tests + grade->count; test++) {
        total.points += test->points;
        total.out_of += test->out_of;
        total.unmarked += test->status == TEST_UNMARKED ? test->out_of : 0;
        total.failed |= test->status == TEST_FAILED;
    }
    return total;
}

const char *grade_text(Grade *grade, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    return words_adopt(&grade->texts, text);
}

static json_t *json_points(double points) {
    return points == floor(points) ? json_integer((json_int_t)points) : json_real(points);
}

// Unlike json_text, this keeps line ends.
static json_t *json_paragraph(const char *text) {
    json_t *json = json_string(text);
    return json ? json : json_text(text);
}

static json_t *test_to_json(TestResult test) {
    json_t *passed =
        test.status == TEST_UNMARKED ? json_null() : json_boolean(test.status == TEST_PASSED);
    json_t *json =
        json_pack("{so ss so so so so}", "name", json_text(test.name), "kind",
                  TEST_KIND_NAMES[test.kind], "passed", passed, "points", json_points(test.points),
                  "out_of", json_points(test.out_of), "message", json_text(test.message));
    for (size_t i = 0; i < COUNT(EXAMPLE_FIELDS); i++) {
        const char *text = *example_field(&test.example, i);
        if (text)
            json_object_set_new(json, EXAMPLE_FIELDS[i].key, json_paragraph(text));
    }
    return json;
}

json_t *grade_to_json(const Grade *grade) {
    json_t *tests = json_array();
    for (size_t i = 0; i < grade->count; i++)
        json_array_append_new(tests, test_to_json(grade->tests[i]));
    GradeTotal total = grade_total(grade);
    return json_pack("{so so? so so so so}", "name", json_text(grade->name), "id",
                     grade->id ? json_text(grade->id) : NULL, "points", json_points(total.points),
                     "out_of", json_points(total.out_of), "unmarked", json_points(total.unmarked),
                     "tests", tests);
}

static const char *read_text(Grade *grade, const json_t *json, const char *key) {
    const char *text = json_string_value(json_object_get(json, key));
    return text ? words_append(&grade->texts, text) : NULL;
}

static bool read_test(Grade *grade, const json_t *json) {
    const json_t *passed = json_object_get(json, "passed");
    const char *kind_name = read_text(grade, json, "kind");
    int kind = kind_name ? names_find(NAMES(TEST_KIND_NAMES), kind_name) : -1;
    TestResult test = {.name = read_text(grade, json, "name"),
                       .kind = (TestKind)kind,
                       .points = json_number_value(json_object_get(json, "points")),
                       .out_of = json_number_value(json_object_get(json, "out_of")),
                       .message = read_text(grade, json, "message")};
    if (json_is_boolean(passed))
        test.status = json_is_true(passed) ? TEST_PASSED : TEST_FAILED;
    for (size_t i = 0; i < COUNT(EXAMPLE_FIELDS); i++)
        *example_field(&test.example, i) = read_text(grade, json, EXAMPLE_FIELDS[i].key);
    ARRAY_PUSH(grade->tests, grade->count) = test;
    return test.name && test.message && kind >= 0;
}

bool grade_from_json(Grade *grade, const json_t *json) {
    grade->name = read_text(grade, json, "name");
    grade->id = read_text(grade, json, "id");
    const json_t *tests = json_object_get(json, "tests");
    for (size_t i = 0; i < json_array_size(tests); i++)
        if (!read_test(grade, json_array_get(tests, i)))
            return false;
    return grade->name && grade->count > 0;
}

void grade_free(Grade *grade) {
    free(grade->tests);
    words_clear(&grade->texts);
    *grade = (Grade){0};
}
