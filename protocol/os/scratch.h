// Temporary folders, under TMPDIR. They go when we do, even after `kill -9`.
#pragma once

#include "protocol/base/base.h"

// The absolute path of a new, empty folder; or NULL. It is not for the caller to free.
const char *scratch_folder(Error *error);

// Lets other users read one of these folders, or also write in it. Any other path is left alone.
void scratch_share(const char *path, bool writable);
