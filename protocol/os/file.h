// Writing files. What takes no Error sets errno when it fails.
#pragma once

#include <stdio.h>

#include "protocol/os/path.h"

// Whether the path is a pipe or a device. Here and below, a NULL path is standard output.
bool is_stream(const char *path);

// Whether it is NULL, a stream, or names what the shell has opened, such as /dev/stdout.
bool has_nothing_to_lose(const char *path);

// Writes it whole or not at all. An existing file is an error, unless `replace` is set.
bool file_write(const char *path, const char *text, bool replace, Error *error);

// The two ends of that: a new file with the permissions of `path`, which then takes its place.
FILE *file_open_copy(const char *path, const char *copy);
bool file_replace(const char *path, const char *copy);

// It is unbuffered, so that each `fputs` is one write at the file's end.
FILE *file_open_to_append(const char *path, bool must_be_new);
bool file_truncate(FILE *file, int64_t size);

bool file_link(const char *target, const char *path, bool is_symbolic);

// Everyone may then read it, and its owner may write it.
void file_set_runnable(const char *path, bool is_runnable);

typedef struct {
    uint64_t identity; // changes when another file takes its name
    int64_t size, modified;
} FileStatus;

// Fails unless it is a plain file.
bool file_status(const char *path, FileStatus *status);
