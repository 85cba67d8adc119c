#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

char *fuzz_text(const uint8_t *data, size_t size) {
    return must_exist(strndup((const char *)data, size));
}

Words fuzz_lines(const uint8_t *data, size_t size) {
    Words lines = {0};
    char *text = fuzz_text(data, size), *rest = text;
    for (const char *line; (line = strsep(&rest, "\n"));)
        words_append(&lines, line);
    free(text);
    return lines;
}

void fuzz_file(const uint8_t *data, size_t size) {
    FILE *out = must_exist(fopen("input", "wb"));
    fwrite(data, 1, size, out);
    fclose(out);
}

FILE *fuzz_sink(void) {
    static FILE *sink;
    return sink = sink ? sink : must_exist(fopen("/dev/null", "w"));
}
