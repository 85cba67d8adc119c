// Copies other people's archives and folders, through libarchive. Nothing is written or linked
// outside the destination, nor beyond an allowance.
#pragma once

#include "protocol/base/pairs.h"

enum { MOST_UNPACKED_FILES = 10000, MOST_ALLOWANCES = 64 };

// The allowance is shared by all that is copied with the same Unpacking.
typedef struct {
    int64_t most_mb;
    int64_t bytes, files;
    uint64_t fingerprint; // of the files' names and contents, in any order

    // Optional, for an archive of many people's files. Each member then has the whole allowance,
    // and the archive MOST_ALLOWANCES of them. One that is refused is noted here, as its path and
    // the cause, while the rest go on.
    Pairs *refused;
} Unpacking;

// By its extension.
bool is_archive(const char *path);

bool unpack_archive(Unpacking *unpacking, const char *archive, const char *folder, Error *error);

// Copies a folder's contents, or a file under the given name.
bool unpack_copy(Unpacking *unpacking, const char *source, const char *name, const char *folder,
                 Error *error);
