#include "config/textfile.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { LARGEST_WHOLE_FILE = 64 << 20 };

static const char BOM[] = "\xEF\xBB\xBF", NO_BREAK_SPACE[] = "\xC2\xA0";

char *textfile_convert(const char *bytes, size_t *size, const char *from, const char *to) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return NULL;
    size_t room = 4 * *size;
    char *text = allocate(room + 1, 1), *in = (char *)bytes, *out = text;
    bool ok = iconv(converter, &in, size, &out, &room) != (size_t)-1;
    iconv_close(converter);
    *size = (size_t)(out - text);
    if (!ok)
        free(text);
    return ok ? text : NULL;
}

TextFile textfile_of(FILE *in) {
    return (TextFile){in, .line = 1};
}

bool textfile_open(TextFile *file, const char *path, Error *error) {
    struct stat status;
    *file = textfile_of(text_equal(path, "-") ? stdin : NULL);
    if (file->in)
        return true;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return fail(error, "%s: %s", path, strerror(EISDIR));
    return (file->in = fopen(path, "rb")) || fail_on_file(error, path);
}

void textfile_close(TextFile *file) {
    if (file->in && file->in != stdin)
        fclose(file->in);
    if (file->from_utf16)
        iconv_close(file->from_utf16);
    *file = (TextFile){0};
}

// UTF-16, which Windows PowerShell writes, starts with FF FE or FE FF. UTF-8 has neither byte.
static void detect_charset(TextFile *file) {
    int first = ungetc(getc(file->in), file->in);
    if (first == 0xFF || first == 0xFE) {
        file->charset = first == 0xFF ? "UTF-16LE" : "UTF-16BE";
        file->from_utf16 = iconv_open("UTF-8", file->charset);
    } else if (first != EOF) {
        file->charset = "UTF-8";
    }
}

// Bytes that are not valid UTF-8 pass through, since SGF may name another charset for them.
static void read_utf8(TextFile *file) {
    for (int byte;
         file->length < sizeof file->character && (byte = getc_unlocked(file->in)) != EOF;) {
        if (file->length > 0 && (byte & 0xC0) != 0x80) {
            ungetc(byte, file->in);
            break;
        }
        file->character[file->length++] = (char)byte;
        if (byte < 0x80)
            break;
    }
    file->length_in_file = file->length;
}

// A character is two bytes, or four if iconv finds those two incomplete.
static void read_utf16(TextFile *file) {
    char bytes[4];
    size_t size = 0;
    while (!file->length && size < sizeof bytes && !feof(file->in) && !ferror(file->in)) {
        size += fread(bytes + size, 1, 2, file->in);
        char *in = bytes, *out = file->character;
        iconv(file->from_utf16, &in, &(size_t){size}, &out, &(size_t){sizeof file->character});
        file->length = (size_t)(out - file->character);
    }
    file->length_in_file = size;
    if (size > 0 && !file->length)
        file->problem = "the file is not valid UTF-16; save it as UTF-8";
}

// Returns false if the character is to be skipped: a byte order mark, or the LF of a CRLF.
static bool read_character(TextFile *file) {
    file->taken = file->length = 0;
    if (!file->charset)
        detect_charset(file);
    (file->from_utf16 ? read_utf16 : read_utf8)(file);
    if (file->length == 0) {
        file->problem = ferror(file->in) ? strerror(errno) : file->problem;
        return true;
    }
    bool ends_crlf = file->after_cr && file->character[0] == '\n';
    file->after_cr = file->character[0] == '\r';
    if (file->after_cr)
        file->character[0] = '\n';
    return !ends_crlf && !(file->length == strlen(BOM) && !memcmp(file->character, BOM, 3));
}

int textfile_peek(TextFile *file) {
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
    size_t peeked = file->taken < file->length ? file->length_in_file : 0;
    return (TextPlace){ftello(file->in) - (off_t)peeked, file->line};
}

void textfile_seek(TextFile *file, TextPlace place) {
    fflush(file->in); // drops what is buffered, which may have been rewritten
    clearerr(file->in);
    fseeko(file->in, place.offset, SEEK_SET);
    *file = (TextFile){file->in, file->charset, file->from_utf16, .line = place.line};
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
