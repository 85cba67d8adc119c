// A file that appears whole or not at all. It is written as `PATH.part`, under a lock, and then
// renamed. The draft's name is fixed, so that one left by a killed process is reused.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Writes a read-only file, and makes any folders that are missing. A failure sets errno: EBUSY if
// another process is writing this file, and ECANCELED if `may_go_on` said no between two pieces.
bool draft_file_publish(const char *path, const void *bytes, size_t size,
                        bool (*may_go_on)(void *context), void *context);
