#include "config/textfile.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE_LIMIT = 64 << 20 };

static const char *read_all(FILE *stream, char **text, size_t *size) {
    for (size_t capacity = 4096;; capacity *= 2) {
        char *grown = realloc(*text, capacity + 1);
        if (!grown)
            return strerror(ENOMEM);
        *text = grown;
        *size += fread(grown + *size, 1, capacity - *size, stream);
        grown[*size] = '\0';
        if (*size < capacity)
            return ferror(stream) ? strerror(errno) : NULL;
        if (capacity >= SIZE_LIMIT)
            return "the file is 64 MiB or larger";
    }
}

// Windows PowerShell writes UTF-16 when output is redirected, and Notepad on request.
static const char *convert_utf16(char **text, size_t *size) {
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return "the file is UTF-16; save it as UTF-8";
    size_t room = 2 * *size;
    char *converted = calloc(room + 1, 1), *in = *text, *out = converted;
    size_t outcome = converted ? iconv(converter, &in, size, &out, &room) : (size_t)-1;
    iconv_close(converter);
    free(*text);
    *text = converted;
    *size = (size_t)(out - converted);
    return outcome == (size_t)-1 ? "the file is not valid UTF-16; save it as UTF-8" : NULL;
}

// Text pasted from a web page is often indented with no-break spaces.
static void blank_out(char *text, const char *invisible) {
    while ((text = strstr(text, invisible)))
        memset(text, ' ', strlen(invisible));
}

const char *textfile_open(TextFile *file, const char *path) {
    *file = (TextFile){0};
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return strerror(errno);
    size_t size = 0;
    const char *problem = read_all(stream, &file->text, &size);
    fclose(stream);
    if (!problem && (!strncmp(file->text, "\xFF\xFE", 2) || !strncmp(file->text, "\xFE\xFF", 2)))
        problem = convert_utf16(&file->text, &size);
    if (!problem && strlen(file->text) != size)
        problem = "the file holds a NUL byte, so it is not UTF-8 text";
    if (problem) {
        textfile_close(file);
        return problem;
    }
    blank_out(file->text, "\xEF\xBB\xBF");
    blank_out(file->text, "\xC2\xA0");
    file->rest = file->text;
    return NULL;
}

char *textfile_next_line(TextFile *file) {
    char *line = file->rest;
    if (!*line)
        return NULL;
    char *end = line + strcspn(line, "\r\n");
    file->rest = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0');
    *end = '\0';
    file->line++;
    return textfile_trim(line);
}

void textfile_close(TextFile *file) {
    free(file->text);
    *file = (TextFile){0};
}

char *textfile_trim(char *text) {
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length > 0 && (text[length - 1] == ' ' || text[length - 1] == '\t'))
        text[--length] = '\0';
    return text;
}
