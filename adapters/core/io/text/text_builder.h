// Builds a string with fprintf and the like.
#pragma once

#include <stdio.h>

#include "protocol/base/base.h"

typedef struct {
    FILE *out;
    char *text;
    size_t size;
} TextBuilder;

// Returns the stream to write to. The builder must stay where it is.
static inline FILE *text_begin(TextBuilder *builder) {
    return builder->out = must_exist(open_memstream(&builder->text, &builder->size));
}

// Returns what was written, for the caller to free.
static inline char *text_end(TextBuilder *builder) {
    fclose(builder->out);
    return must_exist(builder->text);
}
