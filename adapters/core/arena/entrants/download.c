#include "adapters/core/arena/entrants/download.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/core/arena/entrants/lms.h"
#include "adapters/core/io/files/path.h"
#include "adapters/core/io/files/unpack.h"
#include "adapters/core/io/text/print.h"
#include "protocol/base/text.h"
#include "protocol/os/scratch.h"

// A student's name may begin with a dot. A tool's hidden file has neither a blank nor an extension.
static bool is_listed(const char *name) {
    bool is_hidden = *name == '.' && !strpbrk(name + strspn(name, "."), " .");
    return !is_clutter(name) && (!is_hidden || is_moodle_name(name));
}

// Someone who zips a folder of submissions gets that folder in the zip. Returns its name, or "".
static char *enter_wrapper(Download *download) {
    Words names = {0};
    folder_names_if(download->folder, is_listed, &names, &(Error){0});
    char *inner = names.count == 1 ? text_format("%s/%s", download->folder, names.at[0]) : NULL;
    bool wraps = inner && is_folder(inner) && !is_moodle_name(names.at[0]);
    char *wrapper = text_copy(wraps ? names.at[0] : "");
    free(wraps ? download->folder : inner);
    download->folder = wraps ? inner : download->folder;
    words_clear(&names);
    return wrapper;
}

// A member that was not unpacked is charged to the name that its path starts with.
static void charge_refusal(Download *download, const char *path, const char *member,
                           const char *cause) {
    char *name = must_exist(strndup(member, strcspn(member, "/")));
    char *failure = text_format("%s is refused: %s", path_name(member), cause);
    if (!*name || !is_listed(name) || strchr(name, ':')) {
        print_warning("a file of %s is left out: %s", path, cause);
    } else {
        pairs_add(&download->refused, name, failure, "");
        if (words_index(download->names, name) < 0)
            words_append(&download->names, name);
    }
    free(failure);
    free(name);
}

static bool unpack(Download *download, const char *path, int64_t most_mb, Error *error) {
    const char *folder = scratch_folder(error);
    if (!folder)
        return false;
    download->folder = text_copy(folder);
    Pairs refused = {0};
    bool ok = unpack_archive(&(Unpacking){most_mb, .refused = &refused}, path, folder, error) ||
              fail(error, "%s: %s", path, error->text);
    char *wrapper = enter_wrapper(download);
    ok = ok && folder_names_if(download->folder, is_listed, &download->names, error);
    for (size_t i = 0; ok && i < refused.count; i++) {
        const char *member = refused.at[i].name, *below = text_after(member, wrapper);
        bool is_wrapped = *wrapper && below && *below == '/';
        charge_refusal(download, path, is_wrapped ? below + 1 : member, refused.at[i].value);
    }
    free(wrapper);
    pairs_clear(&refused);
    return ok;
}

bool download_open(Download *download, const char *path, int64_t most_mb, Error *error) {
    *download = (Download){0};
    if (is_archive(path))
        return unpack(download, path, most_mb, error);
    download->folder = text_copy(path);
    return folder_names_if(path, is_listed, &download->names, error);
}

void download_close(Download *download) {
    free(download->folder);
    words_clear(&download->names);
    pairs_clear(&download->refused);
}
