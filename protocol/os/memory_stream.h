// FILEs that read and write memory.
#pragma once

#include <stdio.h>
#include <stdlib.h>

// Reads a copy of the bytes. Close it with fclose.
FILE *memory_reader(const char *bytes, size_t size);

// One that is written to.
typedef struct {
    FILE *file;
    char *text; // see memory_stream_take
    size_t size;
} MemoryStream;

MemoryStream *memory_stream_open(void);

// The text written since the last call. It is valid until the next write.
char *memory_stream_take(MemoryStream *stream);

// Closes it. Returns the same, for the caller to free, and sets `*size` to its length.
char *memory_stream_end(MemoryStream *stream, size_t *size);

static inline void memory_stream_close(MemoryStream *stream) {
    free(memory_stream_end(stream, &(size_t){0}));
}
