#include "adapters/core/io/text/print.h"

void print_line(FILE *out, const char *format, ...) {
    Error line;
    ERROR_FROM_ARGUMENTS(&line, format);
    fprintf(out, "%s\n", line.text);
    fflush(out);
}

ShortText short_text(const char *format, ...) {
    ShortText made;
    ERROR_FROM_ARGUMENTS(&made, format);
    return made;
}
