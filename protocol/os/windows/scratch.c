// Each process has a folder, and beside it a file that Windows deletes when the process ends. So a
// folder without that file was left by one that was killed, and the next removes it.
#include "protocol/os/scratch.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/base/text.h"
#include "protocol/os/entropy.h"
#include "protocol/os/path.h"
#include "protocol/os/windows/system.h"

#define PREFIX "plywood-scratch-"

static char *root;
static Words folders;

static bool is_entry(const char *name) {
    return !text_equal(name, ".") && !text_equal(name, "..");
}

static void remove_tree(const char *path) {
    Words names = {0};
    if (is_real_folder(path))
        folder_names_if(path, is_entry, &names, &(Error){0});
    for (size_t i = 0; i < names.count; i++) {
        char *below = text_format("%s/%s", path, names.at[i]);
        remove_tree(below);
        free(below);
    }
    words_clear(&names);
    SetFileAttributesA(path, FILE_ATTRIBUTE_NORMAL); // not read-only
    if (!RemoveDirectoryA(path))
        DeleteFileA(path);
}

static void remove_root(void) {
    remove_tree(root);
}

static bool is_root_name(const char *name) {
    const char *number = text_after(name, PREFIX);
    return number && strlen(number) == 16 && strspn(number, "0123456789abcdef") == 16;
}

static void remove_leftovers(const char *parent) {
    Words names = {0}, texts = {0};
    folder_names_if(parent, is_root_name, &names, &(Error){0});
    for (size_t i = 0; i < names.count; i++) {
        const char *path = words_adopt(&texts, text_format("%s/%s", parent, names.at[i]));
        if (!path_exists(words_adopt(&texts, text_format("%s.in-use", path))))
            remove_tree(path);
    }
    words_clear(&texts);
    words_clear(&names);
}

static bool make_root(Error *error) {
    char usual[4 * MAX_PATH] = "";
    GetTempPathA(sizeof usual, usual);
    const char *chosen = getenv("TMPDIR"), *parent = chosen && *chosen ? chosen : usual;
    remove_leftovers(parent);
    char *path = text_format("%s/" PREFIX "%016llx", parent, entropy());
    char *mark = text_format("%s.in-use", path);
    HANDLE held =
        CreateFileA(mark, GENERIC_WRITE, 0, NULL, CREATE_NEW, FILE_FLAG_DELETE_ON_CLOSE, NULL);
    if ((held != INVALID_HANDLE_VALUE || fail_with_errno()) && folder_make(path))
        root = path_resolve(path);
    if (root) {
        atexit(remove_root);
    } else {
        error_set_errno(error, path);
        error_set(error, "cannot make the folder %s", error->text);
    }
    free(mark);
    free(path);
    return root != NULL;
}

const char *scratch_folder(Error *error) {
    if (!root && !make_root(error))
        return NULL;
    const char *path = words_adopt(&folders, text_format("%s/%zu", root, folders.count));
    return folder_make(path) || fail_on_file(error, path) ? path : NULL;
}
