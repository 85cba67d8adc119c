// What the libFuzzer targets share. scripts/fuzz builds and runs them.
#pragma once

#include <stdio.h>

#include "protocol/base/words.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// The input as a string, for the caller to free.
char *fuzz_text(const uint8_t *data, size_t size);

// Its lines; release them with words_clear.
Words fuzz_lines(const uint8_t *data, size_t size);

// Writes it to the file `input`, in the scratch folder that a target runs in.
void fuzz_file(const uint8_t *data, size_t size);

// Somewhere to write what nobody reads.
FILE *fuzz_sink(void);
