// A file that appears whole or not at all. It is written as `PATH.part`, under a lock, and then
// renamed. The draft's name is fixed, so that one left by a killed process is reused.
// These set errno when they fail.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct DraftFile DraftFile;

// Makes any folders that are missing. Fails with EBUSY if another process is writing this draft.
DraftFile *draft_file_open(const char *path);

bool draft_file_write(DraftFile *draft, const void *bytes, size_t length, size_t offset);

// Gives the file its name, and makes it read-only.
bool draft_file_publish(DraftFile *draft);

// Deletes the draft, unless it was published.
void draft_file_close(DraftFile *draft);
