// Messages that may hold other people's text, each as one printable line.
#pragma once

#include <stdarg.h>
#include <stdio.h>

#include "protocol/base/text.h"

PRINTF_LIKE(2) void print_line(FILE *out, const char *format, ...);
#define print_warning(...) print_line(stderr, "warning: " __VA_ARGS__)

// A few printable words or figures as a value, with nothing to free. What does not fit is cut.
typedef struct {
    char text[200];
} ShortText;

PRINTF_LIKE(1) ShortText short_text(const char *format, ...);

// In a function like printf, whose last named argument is `format`: sets an Error to the text.
#define ERROR_FROM_ARGUMENTS(error, format)                                                        \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        vsnprintf((error)->text, sizeof(error)->text, format, arguments);                          \
        va_end(arguments);                                                                         \
        text_make_printable((error)->text);                                                        \
    } while (0)
