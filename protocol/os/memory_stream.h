// FILEs that read and write memory.
#pragma once

#include <stdio.h>

// Reads a copy of the bytes. Close it with fclose.
FILE *memory_reader(const char *bytes, size_t size);

// One that is written to.
typedef struct {
    FILE *file;
    char *text; // see memory_stream_take
    size_t size;
} MemoryStream;

MemoryStream *memory_stream_open(void);
void memory_stream_close(MemoryStream *stream);

// The text written since the last call. It is valid until the next write.
char *memory_stream_take(MemoryStream *stream);
