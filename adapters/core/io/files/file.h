// Writes a file whole or not at all.
#pragma once

#include "protocol/base/base.h"

// Whether the path is a pipe or a device, which has no contents to lose.
bool is_stream(const char *path);
bool is_folder(const char *path);

// A NULL path is standard output. An existing file is an error, unless `replace` is set.
bool file_write(const char *path, const char *text, bool replace, Error *error);
