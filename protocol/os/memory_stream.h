// A FILE that writes to memory.
#pragma once

#include <stdio.h>

typedef struct MemoryStream MemoryStream;

MemoryStream *memory_stream_open(void);
void memory_stream_close(MemoryStream *stream);

FILE *memory_stream_file(const MemoryStream *stream);

// The text written since the last call. It is valid until the next write.
char *memory_stream_take(MemoryStream *stream);
