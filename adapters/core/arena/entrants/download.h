// A class's bulk download, as a folder or an archive, and what lies at its top.
#pragma once

#include "protocol/base/pairs.h"
#include "protocol/base/words.h"

typedef struct {
    char *folder;  // the path that was given, or where it was unpacked
    Words names;   // at its top, sorted; with those of which nothing could be unpacked
    Pairs refused; // for each name with a member that was not unpacked, why
} Download;

// Each member of an archive may have `most_mb`. Call download_close whatever the outcome.
bool download_open(Download *download, const char *path, int64_t most_mb, Error *error);
void download_close(Download *download);
