// Messages that may hold other people's text, each as one printable line.
#pragma once

#include <stdarg.h>
#include <stdio.h>

#include "protocol/base/text.h"

PRINTF_LIKE(2) void print_line(FILE *out, const char *format, ...);
#define print_warning(...) print_line(stderr, "warning: " __VA_ARGS__)

// In a function like printf, whose last named argument is `format`: sets an Error to the text.
#define ERROR_FROM_ARGUMENTS(error, format)                                                        \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        vsnprintf((error)->text, sizeof(error)->text, format, arguments);                          \
        va_end(arguments);                                                                         \
        text_make_printable((error)->text);                                                        \
    } while (0)
