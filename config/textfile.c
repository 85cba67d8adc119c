#include "config/textfile.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/os/charset.h"
#include "protocol/os/memory_stream.h"
#include "protocol/os/path.h"

enum { LARGEST_WHOLE_FILE = 64 << 20, LARGEST_UTF16 = 1 << 30 };

static const char BOM[] = "\xEF\xBB\xBF", NO_BREAK_SPACE[] = "\xC2\xA0";
static const char BAD_UTF16[] = "the file is not valid UTF-16; save it as UTF-8";

TextFile textfile_of(FILE *in) {
    return (TextFile){in, .line = 1};
}

bool textfile_open(TextFile *file, const char *path, Error *error) {
    *file = textfile_of(text_equal(path, "-") ? stdin : NULL);
    if (file->in)
        return true;
    if (path_kind(path) == PATH_FOLDER)
        return fail(error, "%s: %s", path, strerror(EISDIR));
    return (file->in = fopen(path, "rb")) || fail_on_file(error, path);
}

void textfile_close(TextFile *file) {
    if (file->in && file->in != stdin)
        fclose(file->in);
    *file = (TextFile){0};
}

static int next_byte(TextFile *file) {
    int byte;
    for (FILE *part; (byte = getc_unlocked(file->in)) == EOF && file->next_part &&
                     (part = file->next_part(file->context));) {
        fclose(file->in);
        file->in = part;
    }
    return byte;
}

static void convert_utf16(TextFile *file, const char *charset) {
    char *bytes = NULL;
    size_t size = 0;
    for (int byte; size < LARGEST_UTF16 && (byte = next_byte(file)) != EOF;)
        ARRAY_PUSH(bytes, size) = (char)byte;
    file->is_cut = size % 2;
    size -= size % 2;
    char *text = feof(file->in) ? charset_to_utf8(charset, bytes, &size) : NULL;
    if (!text)
        file->problem = ferror(file->in) ? strerror(errno)
                        : feof(file->in) ? BAD_UTF16
                                         : "the file is 1 GiB or larger; save it as UTF-8";
    if (file->in != stdin)
        fclose(file->in);
    file->in = text ? memory_reader(text, size) : memory_reader("", 0);
    file->is_converted = true;
    free(bytes);
    free(text);
}

// UTF-16, which Windows PowerShell writes, starts with FF FE or FE FF. UTF-8 has neither byte.
static void start(TextFile *file) {
    int first = next_byte(file);
    ungetc(first, file->in);
    file->has_started = first != EOF;
    if (first == 0xFF || first == 0xFE)
        convert_utf16(file, first == 0xFF ? "UTF-16LE" : "UTF-16BE");
}

// Bytes that are not valid UTF-8 pass through, since SGF may name another charset for them.
static void read_utf8(TextFile *file) {
    for (int byte; file->length < sizeof file->character && (byte = next_byte(file)) != EOF;) {
        if (file->length > 0 && (byte & 0xC0) != 0x80) {
            ungetc(byte, file->in);
            break;
        }
        file->character[file->length++] = (char)byte;
        if (byte < 0x80)
            break;
    }
}

// Returns false if the character is to be skipped: a byte order mark, or the LF of a CRLF.
static bool read_character(TextFile *file) {
    file->taken = file->length = 0;
    read_utf8(file);
    if (file->length == 0) {
        file->problem = ferror(file->in) ? strerror(errno) : file->is_cut ? BAD_UTF16 : NULL;
        return true;
    }
    bool ends_crlf = file->after_cr && file->character[0] == '\n';
    file->after_cr = file->character[0] == '\r';
    if (file->after_cr)
        file->character[0] = '\n';
    return !ends_crlf && !(file->length == strlen(BOM) && !memcmp(file->character, BOM, 3));
}

int textfile_peek(TextFile *file) {
    if (!file->has_started)
        start(file);
    if (file->taken == file->length && !file->problem)
        while (!read_character(file))
            continue;
    return file->taken < file->length ? (unsigned char)file->character[file->taken] : EOF;
}

int textfile_get(TextFile *file) {
    int byte = textfile_peek(file);
    file->taken += byte != EOF;
    file->line += byte == '\n';
    return byte;
}

int textfile_skip_blanks(TextFile *file) {
    int next;
    while ((next = textfile_peek(file)) == ' ' || next == '\t' || next == '\n')
        textfile_get(file);
    return next;
}

TextPlace textfile_tell(const TextFile *file) {
    size_t peeked = file->taken < file->length ? file->length : 0;
    return (TextPlace){ftello(file->in) - (int64_t)peeked, file->line};
}

void textfile_seek(TextFile *file, TextPlace place) {
    fflush(file->in); // drops what is buffered, which may have been rewritten
    clearerr(file->in);
    fseeko(file->in, place.offset, SEEK_SET);
    *file = (TextFile){file->in, file->has_started, file->is_converted, file->is_cut,
                       .line = place.line};
}

// Reads up to and including the byte `last`, which may be EOF.
static char *read_through(TextFile *file, int last) {
    char *text = NULL;
    size_t length = 0;
    for (int byte = 0; byte != last && !file->problem && (byte = textfile_get(file)) != EOF;) {
        ARRAY_PUSH(text, length) = (char)byte;
        if (length >= LARGEST_WHOLE_FILE)
            file->problem = "the file is 64 MiB or larger";
    }
    ARRAY_PUSH(text, length) = '\0';
    if (!file->problem && strlen(text) < length - 1)
        file->problem = "the file holds a NUL byte, so it is not UTF-8 text";
    for (char *space = text; (space = strstr(space, NO_BREAK_SPACE));)
        memset(space, ' ', strlen(NO_BREAK_SPACE));
    if (file->problem)
        free(text);
    return file->problem ? NULL : text;
}

char *textfile_rest(TextFile *file) {
    return read_through(file, EOF);
}

char *textfile_line(TextFile *file) {
    return read_through(file, '\n');
}

bool textfile_lines(const char *path, Words *lines, Error *error) {
    TextFile file;
    *lines = (Words){0};
    if (!textfile_open(&file, path, error))
        return false;
    char *text = textfile_rest(&file);
    bool ok = text || fail(error, "%s: %s", path, file.problem);
    for (char *rest = text; rest && *rest;)
        words_append(lines, text_trim(strsep(&rest, "\n")));
    free(text);
    textfile_close(&file);
    return ok;
}
