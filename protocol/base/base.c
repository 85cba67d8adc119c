#include "protocol/base/base.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/base/unicode.h"

void error_set(Error *error, const char *format, ...) {
    Error fresh;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.text, sizeof fresh.text, format, arguments);
    va_end(arguments);
    text_make_printable(fresh.text);
    *error = fresh;
}

void error_set_errno(Error *error, const char *path) {
    error_set(error, "%s: %s", path, strerror(errno));
}

void *must_exist(void *block) {
    if (!block) {
        fputs("out of memory\n", stderr);
        exit(STATUS_FAILED);
    }
    return block;
}

void *allocate(size_t count, size_t size) {
    return must_exist(calloc(count ? count : 1, size));
}

void *reallocate(void *block, size_t count, size_t size) {
    return must_exist(realloc(block, (count ? count : 1) * size));
}

// The capacity need not be stored: it doubles whenever the count reaches a power of two.
void *array_grow(void *items, size_t count, size_t size) {
    return count & (count - 1) ? items : reallocate(items, 2 * count + 2, size);
}
