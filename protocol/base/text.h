// Reading values and names out of text, strictly, with errors that name the word at fault.
#pragma once

#include <stdarg.h>

#include "protocol/base/base.h"
#include "protocol/base/unicode.h"

// These return a string for the caller to free.
__attribute__((returns_nonnull)) char *text_copy(const char *text);
__attribute__((returns_nonnull)) PRINTF_LIKE(1) char *text_format(const char *format, ...);
__attribute__((returns_nonnull, nonnull)) char *text_vformat(const char *format, va_list arguments);
__attribute__((returns_nonnull)) char *text_printable(const char *text); // see text_make_printable

bool text_equal(const char *a, const char *b);
bool text_same_name(const char *a, const char *b); // ignores case

// What follows `prefix` in `text`, or NULL if the text starts otherwise.
const char *text_after(const char *text, const char *prefix);

// The text without the byte order mark that it may start with.
char *text_skip_bom(const char *text);

// Cuts the blanks from both ends, in place.
char *text_trim(char *text);

// `what` names the value in the error.
bool parse_integer(const char *text, const char *what, int64_t low, int64_t high, int64_t *value,
                   Error *error);
bool parse_real(const char *text, const char *what, double low, double high, double *value,
                Error *error);
bool parse_boolean(const char *text, const char *what, bool *value, Error *error);

// The names in a table whose rows each begin with one.
typedef struct {
    const void *rows;
    size_t count, row_size;
} Names;

#define NAMES_OF(rows, count) ((Names){rows, count, sizeof((rows)[0])})
#define NAMES(table) NAMES_OF(table, COUNT(table))

// The row with this name in any letter case, or -1.
int names_find(Names names, const char *name);

// Like names_find, but a miss sets an error that suggests a name, if one is near.
int names_choose(Names names, const char *name, const char *what, Error *error);
