#include "adapters/core/io/files/path.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/base/text.h"

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : "";
}

bool path_has_extension(const char *path, const char *const *extensions) {
    for (; *extensions; extensions++)
        if (text_same_name(path_extension(path), *extensions))
            return true;
    return false;
}

bool path_is_within(const char *path, const char *folder) {
    const char *rest = text_after(path, folder);
    return rest && (!*rest || is_folder_separator(*rest));
}

char *path_parent(const char *path) {
    int length = (int)(path_name(path) - path);
    bool is_root = path_is_absolute(path) && (int)strcspn(path, FOLDER_SEPARATORS) == length - 1;
    return length ? text_format("%.*s", length - !is_root, path) : text_copy(".");
}

char *path_absolute(const char *path) {
    bool whole = is_folder(path);
    char *parent = path_parent(path), *folder = path_resolve(whole ? path : parent);
    char *absolute = !folder ? text_copy(path)
                     : whole ? text_copy(folder)
                             : text_format("%s/%s", folder, path_name(path));
    free(folder);
    free(parent);
    return absolute;
}

bool is_clutter(const char *name) {
    static const char *const CLUTTER[] = {"__MACOSX",  "__pycache__", ".DS_Store",
                                          "Thumbs.db", "desktop.ini", ".git",
                                          ".venv",     "venv",        ".bin"};
    // macOS keeps a file's metadata in ._NAME. But a Moodle group that is called "." has ._ID_.
    const char *rest = text_after(name, "._");
    return (rest && !text_after(rest + strspn(rest, "0123456789"), "_assignsubmission_")) ||
           names_find(NAMES(CLUTTER), name) >= 0;
}

static bool is_visible(const char *name) {
    return *name != '.' && !is_clutter(name);
}

bool folder_names(const char *folder, Words *names, Error *error) {
    return folder_names_if(folder, is_visible, names, error);
}

Words folder_files(const char *folder) {
    Words files = {0}, queue = {0}, names = {0};
    words_append(&queue, folder);
    for (size_t next = 0; next < queue.count; next++) {
        folder_names(queue.at[next], &names, &(Error){0});
        for (size_t i = 0; i < names.count; i++) {
            char *path = text_format("%s/%s", queue.at[next], names.at[i]);
            if (is_real_folder(path))
                words_append(&queue, path);
            else if (path_kind(path) == PATH_FILE)
                words_append(&files, path);
            free(path);
        }
        words_clear(&names);
    }
    words_clear(&queue);
    return files;
}
