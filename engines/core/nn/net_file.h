// The file of a neural net: a header with a checksum, and then named arrays of integers, in the
// order in which the net uses them. docs/contributing/training.md has the format.
#pragma once

#include "protocol/base/base.h"

// A view of a file's bytes, which must outlive it and its tensors.
typedef struct {
    const uint8_t *next, *end;
} NetFile;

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

// Builds the file at `path` into the program, as the bytes from `name` up to `name##_end`. The path
// is from the top of the source tree.
#define EMBED_NET(name, path)                                                                      \
    __asm__(NET_SECTION(#name) NET_BYTES(#name, path) ".text");                                    \
    extern const uint8_t name[] NET_SYMBOL(#name), name##_end[] NET_SYMBOL(#name "_end")

#define NET_LABEL(name) NET_LINKAGE("embedded_" name) "\nembedded_" name ":\n"
#define NET_BYTES(name, path)                                                                      \
    "\n.balign 16" NET_LABEL(name) ".incbin \"" path "\"" NET_LABEL(name "_end")
#define NET_SYMBOL(name) __asm__("embedded_" name) __attribute__((visibility("hidden")))

// An engine is compiled once for each kind of processor. Of a COMDAT section, the linker keeps one.
#ifdef __APPLE__
#define NET_SECTION(name) ".const"
#define NET_LINKAGE(symbol) ""
#else
#define NET_SECTION(name) ".section .rodata." name ",\"aG\",%progbits,embedded_" name ",comdat"
#define NET_LINKAGE(symbol) "\n.globl " symbol "\n.hidden " symbol
#endif
