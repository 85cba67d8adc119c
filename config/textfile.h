// The one place where bytes become text. A file may be UTF-8 or UTF-16, with any line ending. It is
// read as UTF-8, with '\n' after each line and without byte order marks.
#pragma once

#include <stdio.h>

#include "protocol/base/text.h"
#include "protocol/base/words.h"

// A small file's lines, without the blanks around them. After a failure there are none.
bool textfile_lines(const char *path, Words *lines, Error *error);

// UTF-8 is read as a stream, so it may be large, a pipe, or still growing. UTF-16 is converted
// whole before its first byte is given, and `in` then reads the result.
typedef struct {
    FILE *in;
    bool has_started, is_converted;
    bool is_cut;         // the UTF-16 ended in the middle of a character
    const char *problem; // why the text ended early, or NULL
    int line;            // of the next byte, from 1
    bool after_cr;
    char character[4]; // the one being read, in UTF-8
    size_t taken, length;
    FILE *(*next_part)(void *context); // optional: what follows `in`, or NULL
    void *context;
} TextFile;

typedef struct {
    int64_t offset;
    int line;
} TextPlace;

// "-" is standard input. After a failure, closing does no harm.
bool textfile_open(TextFile *file, const char *path, Error *error);
TextFile textfile_of(FILE *in); // takes over the stream
void textfile_close(TextFile *file);

// The next byte, or EOF. Peeking leaves it to be read.
int textfile_get(TextFile *file);
int textfile_peek(TextFile *file);

// Skips blanks and line ends, and peeks.
int textfile_skip_blanks(TextFile *file);

// The rest of the file, for the caller to free; or NULL, with `problem` set. No-break spaces, which
// come with text pasted from a web page, become blanks.
char *textfile_rest(TextFile *file);

// The same for the next line, with its '\n'. At the end of the file it is "".
char *textfile_line(TextFile *file);

// Going back to a place also reads what has been written to the file since.
TextPlace textfile_tell(const TextFile *file);
void textfile_seek(TextFile *file, TextPlace place);
