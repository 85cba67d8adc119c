#include "protocol/base/base.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "protocol/base/text.h"

void error_set(Error *error, const char *format, ...) {
    Error fresh;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.text, sizeof fresh.text, format, arguments);
    va_end(arguments);
    text_make_printable(fresh.text);
    *error = fresh;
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

double now_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}
