// One end of a pipe or a socket, as an event loop watches it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Standard input, output and error come first.
enum { LAST_STANDARD_DESCRIPTOR = 2 };

// Reads at most `*size` bytes, and sets `*size` to how many there were, which may be none.
// Returns false once the stream has ended or failed.
bool descriptor_read(int descriptor, char *bytes, size_t *size);

void descriptor_close(int descriptor);
