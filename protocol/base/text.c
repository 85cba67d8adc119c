#include "protocol/base/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

char *text_copy(const char *text) {
    return must_exist(strdup(text));
}

char *text_vformat(const char *format, va_list arguments) {
    char *text;
    return must_exist(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    return text;
}

bool text_equal(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

bool text_same_name(const char *a, const char *b) {
    return strcasecmp(a, b) == 0;
}

const char *text_after(const char *text, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

char *text_skip_bom(const char *text) {
    const char *rest = text_after(text, "\xEF\xBB\xBF");
    return (char *)(rest ? rest : text);
}

char *text_trim(char *text) {
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length > 0 && (text[length - 1] == ' ' || text[length - 1] == '\t'))
        text[--length] = '\0';
    return text;
}

char *text_printable(const char *text) {
    char *copy = text_copy(text);
    text_make_printable(copy);
    return copy;
}

bool parse_integer(const char *text, const char *what, int64_t low, int64_t high, int64_t *value,
                   Error *error) {
    if (!text || !*text)
        return fail(error, "%s needs a number", what);
    char *end;
    errno = 0;
    long long number = strtoll(text, &end, 10);
    if (*end)
        return fail(error, "%s needs a whole number, not '%.60s'", what, text);
    if (errno || number < low || number > high)
        return fail(error, "%s must be from %lld to %lld, not '%.60s'", what, (long long)low,
                    (long long)high, text);
    *value = number;
    return true;
}

bool parse_real(const char *text, const char *what, double low, double high, double *value,
                Error *error) {
    if (!text || !*text)
        return fail(error, "%s needs a number", what);
    char *end;
    double number = strtod(text, &end);
    if (*end)
        return fail(error, "%s needs a number, not '%.60s'", what, text);
    if (!(number >= low && number <= high))
        return fail(error, "%s must be from %g to %g, not '%.60s'", what, low, high, text);
    *value = number;
    return true;
}

bool parse_boolean(const char *text, const char *what, bool *value, Error *error) {
    static const char *const SPELLINGS[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    int index = names_find(NAMES(SPELLINGS), text);
    if (index < 0)
        return fail(error, "%s must be true or false, not '%.60s'", what, text);
    *value = index % 2;
    return true;
}

static const char *name_at(Names names, size_t index) {
    return *(const char *const *)((const char *)names.rows + index * names.row_size);
}

int names_find(Names names, const char *name) {
    for (size_t i = 0; i < names.count; i++)
        if (text_same_name(name_at(names, i), name))
            return (int)i;
    return -1;
}

static bool same_letter(char a, char b) {
    return tolower((uint8_t)a) == tolower((uint8_t)b);
}

// The Damerau-Levenshtein distance: how many letters must be added, dropped, replaced or swapped
// with a neighbour. It ignores case, and anything past the length of a plausible name.
static int edit_distance(const char *a, const char *b) {
    enum { LONGEST = 40 };
    int cost[LONGEST + 1][LONGEST + 1] = {0}; // for the first i letters of a and j of b
    int height = (int)strnlen(a, LONGEST), width = (int)strnlen(b, LONGEST);
    for (int i = 0; i <= height; i++)
        for (int j = 0; j <= width; j++) {
            int best = i && j ? min(cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]),
                                    min(cost[i - 1][j], cost[i][j - 1]) + 1)
                              : i + j;
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                best = min(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    return cost[height][width];
}

// A plausible slip: about one wrong letter in four, or the name cut short.
static bool is_near(const char *given, const char *name) {
    size_t length = strlen(given);
    return edit_distance(given, name) <= min((int)strnlen(given, 40) + 2, 12) / 4 ||
           (length >= 3 && strncasecmp(given, name, length) == 0);
}

int names_choose(Names names, const char *name, const char *what, Error *error) {
    int found = names_find(names, name);
    if (found >= 0)
        return found;
    const char *nearest = NULL;
    for (size_t i = 0; i < names.count; i++)
        if (is_near(name, name_at(names, i)) &&
            (!nearest || edit_distance(name, name_at(names, i)) < edit_distance(name, nearest)))
            nearest = name_at(names, i);
    if (nearest)
        error_set(error, "unknown %s '%.60s' (nearest: '%s')", what, name, nearest);
    else
        error_set(error, "unknown %s '%.60s'%s", what, name,
                  names.count ? "" : " (there are none)");
    return -1;
}
