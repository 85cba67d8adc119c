// The lines of a small text file, whichever editor saved it: UTF-8 or UTF-16, with or without a
// byte order mark, and any line ending.
#pragma once

typedef struct {
    char *text, *rest;
    int line; // the number of the line last returned
} TextFile;

// Returns NULL, or the reason why the file cannot be read.
const char *textfile_open(TextFile *file, const char *path);

// The next line without the blanks around it, valid until the file is closed; NULL at the end.
char *textfile_next_line(TextFile *file);

void textfile_close(TextFile *file);

// Cuts the blanks from both ends, in place.
char *textfile_trim(char *text);
