// The parts of a path, and the files under one.
#pragma once

#include "protocol/base/words.h"
#include "protocol/os/path.h"

// What follows the last folder.
static inline const char *path_name(const char *path) {
    for (const char *slash; (slash = strpbrk(path, FOLDER_SEPARATORS));)
        path = slash + 1;
    return path;
}

const char *path_extension(const char *path);                             // with its '.'; or ""
bool path_has_extension(const char *path, const char *const *extensions); // NULL ends the list
bool path_is_within(const char *path, const char *folder);                // or is the folder

// These return a string for the caller to free. The second resolves links, but not a last one.
char *path_parent(const char *path);
char *path_absolute(const char *path);

// Whether a file or folder of this name is what tools leave behind, such as .DS_Store or .git.
bool is_clutter(const char *name);

// The names in a folder, sorted, without hidden ones and clutter.
bool folder_names(const char *folder, Words *names, Error *error);

// The paths of the plain files in and below a folder, nearest the top first. Links to folders are
// not followed.
Words folder_files(const char *folder);
