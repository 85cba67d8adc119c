// Temporary folders, under TMPDIR. They go when we do, even after `kill -9`; on Windows, those
// of a killed process go when the next makes one.
#pragma once

#include "protocol/base/base.h"

// The absolute path of a new, empty folder; or NULL. It is not for the caller to free.
const char *scratch_folder(Error *error);
