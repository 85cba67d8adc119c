// The file of a neural net: a header with a checksum, and then named arrays of integers, in the
// order in which the net uses them. docs/contributing/training.md has the format.
#pragma once

#include "protocol/base/base.h"
#include "protocol/os/embed.h"

// A view of a file's bytes, which must outlive it and its tensors.
typedef struct {
    const uint8_t *next, *end;
    uint32_t checksum;
} NetFile;

// CRC-32, as zlib has it.
uint32_t net_checksum(const void *start, const void *end);

// Checks the format, the checksum, and that the net is of the `design` that the engine can run.
bool net_file_open(NetFile *file, const void *bytes, size_t size, const char *design, Error *error);

// The bytes of the file at `path`, for the caller to free; or NULL.
void *net_file_read(const char *path, size_t *size, Error *error);

typedef struct {
    const char *name;
    int width;    // bytes to a number: 1 or 2
    int shape[3]; // 0 accepts any length
    const void *numbers;
} Tensor;

bool net_file_next_is(const NetFile *file, const char *name);

// Takes the next tensor, which must have this name, width and shape. Fills in the rest.
bool net_file_take(NetFile *file, Tensor *tensor, Error *error);
