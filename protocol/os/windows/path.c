// The paths that these give have '/' between their parts, which Windows takes as well as '\'.
#include "protocol/os/path.h"

#include <ctype.h>
#include <direct.h>
#include <errno.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/base/text.h"
#include "protocol/os/windows/system.h"

enum { LONGEST_PATH = 1 << 15 };

static const char *const RUNNABLE[] = {".exe", ".com", ".bat", ".cmd"};

static char *with_slashes(char *path) {
    for (char *backslash = path; (backslash = strchr(backslash, '\\'));)
        *backslash = '/';
    return path;
}

// NUL, CON and the like name a device in any folder, and become \\.\NUL. Pipes are there too.
static bool is_device(const char *path) {
    char full[LONGEST_PATH];
    return GetFullPathNameA(path, sizeof full, full, NULL) && text_after(full, "\\\\.\\");
}

PathKind path_kind(const char *path) {
    if (is_device(path))
        return PATH_DEVICE;
    DWORD attributes = GetFileAttributesA(path);
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        fail_with_errno();
        return PATH_MISSING;
    }
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE;
}

// OneDrive's files are reparse points too, but only links stand for another name.
bool is_link(const char *path) {
    WIN32_FIND_DATAA found;
    HANDLE search = FindFirstFileA(path, &found);
    return search != INVALID_HANDLE_VALUE && FindClose(search) &&
           found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           IsReparseTagNameSurrogate(found.dwReserved0);
}

static bool has_runnable_name(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && names_find(NAMES(RUNNABLE), extension) >= 0;
}

bool path_allows(const char *path, Permission permission) {
    enum { WRITE = 2, READ = 4 };
    errno = EACCES;
    return (permission != MAY_RUN || has_runnable_name(path)) &&
           access(path, permission == MAY_WRITE ? WRITE : READ) == 0;
}

bool folder_make(const char *path) {
    return mkdir(path) == 0;
}

// The final name starts with \\?\, which other programs may not understand.
char *path_resolve(const char *path) {
    char full[LONGEST_PATH];
    if (!path_exists(path))
        return NULL;
    HANDLE file = CreateFileA(path, 0, 0, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    bool is_final = GetFinalPathNameByHandleA(file, full, sizeof full, 0);
    CloseHandle(file);
    if (is_final && text_after(full, "\\\\?\\") && full[5] == ':')
        return with_slashes(text_copy(full + 4));
    return GetFullPathNameA(path, sizeof full, full, NULL) ? with_slashes(text_copy(full)) : NULL;
}

bool path_is_absolute(const char *path) {
    return *path == '/' || *path == '\\' || (isalpha((uint8_t)*path) && path[1] == ':');
}

// A device's name counts whatever its extension is.
static bool starts_with_device(const char *name) {
    static const char *const DEVICES[] = {"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"};
    char stem[8];
    snprintf(stem, sizeof stem, "%.*s", (int)strcspn(name, "./"), name);
    bool is_port = (!strncasecmp(stem, "COM", 3) || !strncasecmp(stem, "LPT", 3)) &&
                   isdigit((uint8_t)stem[3]) && !stem[4];
    return is_port || names_find(NAMES(DEVICES), text_trim(stem)) >= 0;
}

void path_make_legal(char *path) {
    for (char *name = path; *name; name += strspn(name, "/")) {
        size_t length = strcspn(name, "/");
        if (starts_with_device(name))
            *name = '_';
        for (size_t i = 0; i < length; i++)
            if ((uint8_t)name[i] < ' ' || strchr("<>:\"\\|?*", name[i]))
                name[i] = '_';
        bool is_relative = length <= 2 && strspn(name, ".") == length;
        if (!is_relative && strchr(". ", name[length - 1])) // which Windows would drop
            name[length - 1] = '_';
        name += length;
    }
}

// The file itself, if it has a program's name; or that with an extension; or else it as it is.
static char *with_extension(const char *path, bool may_be_script) {
    for (size_t i = 0; i < COUNT(RUNNABLE) && !has_runnable_name(path); i++) {
        char *longer = text_format("%s%s", path, RUNNABLE[i]);
        if (path_kind(longer) == PATH_FILE)
            return longer;
        free(longer);
    }
    bool fits = (may_be_script || has_runnable_name(path)) && path_kind(path) == PATH_FILE;
    return fits ? text_copy(path) : NULL;
}

// Unlike Windows itself, this does not look in the current folder, which may be a student's.
static char *search_path(const char *name, bool in_store_too) {
    char *folders = text_copy(getenv("PATH") ? getenv("PATH") : ""), *found = NULL;
    for (char *rest = folders, *folder; !found && (folder = strsep(&rest, ";"));) {
        folder += *folder == '"';
        char *path = text_format("%.*s\\%s", (int)strcspn(folder, "\""), folder, name);
        if (*folder && (in_store_too || !strcasestr(folder, "\\Microsoft\\WindowsApps")))
            found = with_extension(path, false);
        free(path);
    }
    free(folders);
    return found;
}

// `python3` is often only the Microsoft Store's advertisement for Python, so that comes last.
static char *find_python(void) {
    static const char *const NAMES[] = {"python", "python3", "py"};
    char *found = NULL;
    for (size_t i = 0; i < 2 * COUNT(NAMES) && !found; i++)
        found = search_path(NAMES[i % COUNT(NAMES)], i >= COUNT(NAMES));
    return found;
}

char *program_find(const char *name) {
    bool is_python = text_equal(name, "python3") || text_equal(name, "python");
    char *found = path_has_folder(name) ? with_extension(name, true)
                  : is_python           ? find_python()
                                        : search_path(name, true);
    if (!found && text_equal(name, "cc"))
        found = search_path("gcc", true);
    char full[LONGEST_PATH];
    bool ok = found && GetFullPathNameA(found, sizeof full, full, NULL);
    free(found);
    return ok ? with_slashes(text_copy(full)) : NULL;
}

char *program_folder(const char *argv0) {
    (void)argv0;
    char path[LONGEST_PATH];
    char *program = GetModuleFileNameA(NULL, path, sizeof path) ? path_resolve(path) : NULL;
    if (program)
        *strrchr(program, '/') = '\0';
    return program;
}

const char *home_folder(void) {
    return getenv("USERPROFILE");
}

char *cache_folder(void) {
    const char *folder = getenv("XDG_CACHE_HOME");
    folder = folder && path_is_absolute(folder) ? folder : getenv("LOCALAPPDATA");
    return folder && *folder ? with_slashes(text_copy(folder)) : NULL;
}
