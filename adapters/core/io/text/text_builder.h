// Builds a string with fprintf and the like.
#pragma once

#include <stdio.h>

#include "protocol/base/base.h"
#include "protocol/os/memory_stream.h"

typedef struct {
    FILE *out;
    MemoryStream *stream;
    char *text; // these two once it has ended
    size_t size;
} TextBuilder;

// Returns the stream to write to.
static inline FILE *text_begin(TextBuilder *builder) {
    builder->stream = memory_stream_open();
    return builder->out = builder->stream->file;
}

// Returns what was written, for the caller to free.
static inline char *text_end(TextBuilder *builder) {
    return builder->text = memory_stream_end(builder->stream, &builder->size);
}
