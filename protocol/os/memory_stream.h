// FILEs that read and write memory.
#pragma once

#include <stdio.h>

// Reads a copy of the bytes. Close it with fclose.
FILE *memory_reader(const char *bytes, size_t size);

// One that is written to.
typedef struct MemoryStream MemoryStream;

MemoryStream *memory_stream_open(void);
void memory_stream_close(MemoryStream *stream);

FILE *memory_stream_file(const MemoryStream *stream);

// The text written since the last call. It is valid until the next write.
char *memory_stream_take(MemoryStream *stream);
