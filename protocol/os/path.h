// Paths and folders.
#pragma once

#include "protocol/base/base.h"

typedef enum { PATH_MISSING, PATH_FILE, PATH_FOLDER, PATH_DEVICE } PathKind; // a pipe is a device

// Links are followed.
PathKind path_kind(const char *path);

// Whether the path has a folder in it, and so is not just a name.
bool path_has_folder(const char *path);

// Makes the folders that lead to a path.
bool path_make_parents(const char *path, Error *error);

// The file that a shell would run for this name, for the caller to free; or NULL.
char *program_find(const char *name);

// The folder of the running program, for the caller to free; or NULL. `argv0` helps where the
// system does not say.
char *program_folder(const char *argv0);
