// Paths and folders.
#pragma once

#include <string.h>

#include "protocol/base/words.h"

// '/' separates a path's parts on every system. LIST_SEPARATOR is that of PATH and of class paths.
#ifdef _WIN32
#define FOLDER_SEPARATORS "/\\"
#define LIST_SEPARATOR ";"
#define PROGRAM_EXTENSION ".exe"
#else
#define FOLDER_SEPARATORS "/"
#define LIST_SEPARATOR ":"
#define PROGRAM_EXTENSION ""
#endif

static inline bool is_folder_separator(char symbol) {
    return symbol && strchr(FOLDER_SEPARATORS, symbol);
}

typedef enum { PATH_MISSING, PATH_FILE, PATH_FOLDER, PATH_DEVICE } PathKind; // a pipe is a device

// Links are followed.
PathKind path_kind(const char *path);

static inline bool path_exists(const char *path) {
    return path_kind(path) != PATH_MISSING;
}

static inline bool is_folder(const char *path) {
    return path_kind(path) == PATH_FOLDER;
}

bool is_link(const char *path);

static inline bool is_real_folder(const char *path) {
    return is_folder(path) && !is_link(path);
}

typedef enum { MAY_READ, MAY_WRITE, MAY_RUN } Permission;

// This and the next three set errno when they fail.
bool path_allows(const char *path, Permission permission);
bool folder_make(const char *path);
bool folder_remove(const char *path); // only if it is empty

// The absolute path without links, for the caller to free; or NULL.
char *path_resolve(const char *path);

// Appends the wanted names in a folder, sorted.
bool folder_names_if(const char *folder, bool (*is_wanted)(const char *name), Words *names,
                     Error *error);

// Whether the path has a folder in it, and so is not just a name.
static inline bool path_has_folder(const char *path) {
    return strpbrk(path, FOLDER_SEPARATORS) != NULL;
}

bool path_is_absolute(const char *path);

// In a relative path, puts '_' in place of whatever the system forbids in a name.
void path_make_legal(char *path);

// Makes the folders that lead to a path.
bool path_make_parents(const char *path, Error *error);

// The file that a shell would run for this name, for the caller to free; or NULL.
char *program_find(const char *name);

// The folder of the running program, for the caller to free; or NULL. `argv0` helps where the
// system does not say.
char *program_folder(const char *argv0);

// The user's own, or NULL. The second is for what can be made again, and the caller frees it.
const char *home_folder(void);
char *cache_folder(void);
