#include "protocol/os/draft_file.h"

#include <errno.h>
#include <stdlib.h>

#include "protocol/base/text.h"
#include "protocol/os/pages.h"
#include "protocol/os/path.h"
#include "protocol/os/windows/system.h"

static bool write_pieces(HANDLE file, const char *bytes, size_t size,
                         bool (*may_go_on)(void *context), void *context) {
    for (size_t start = 0; start < size; start += HUGE_PAGE) {
        bool goes_on = may_go_on(context);
        errno = ECANCELED;
        if (!goes_on ||
            !handle_write(file, bytes + start, (size_t)min64((int64_t)(size - start), HUGE_PAGE)))
            return false;
    }
    return true;
}

// A file that is mapped cannot be replaced: another process has just written it.
static bool put_in_place(const char *draft, const char *path) {
    if (MoveFileExA(draft, path, MOVEFILE_REPLACE_EXISTING))
        return true;
    fail_with_errno();
    errno = path_kind(path) == PATH_FILE ? EBUSY : errno;
    return false;
}

// The lock is that no other writer may open the draft. The file stays writable, or Windows would
// not let it be deleted.
bool draft_file_publish(const char *path, const void *bytes, size_t size,
                        bool (*may_go_on)(void *context), void *context) {
    path_make_parents(path, &(Error){0});
    char *draft = text_format("%s.part", path);
    HANDLE file =
        CreateFileA(draft, GENERIC_WRITE, FILE_SHARE_DELETE, NULL, CREATE_ALWAYS, 0, NULL);
    bool is_ours = file != INVALID_HANDLE_VALUE || fail_with_errno();
    bool ok =
        is_ours && write_pieces(file, bytes, size, may_go_on, context) && put_in_place(draft, path);
    if (is_ours && !ok)
        DeleteFileA(draft);
    if (is_ours)
        CloseHandle(file);
    free(draft);
    return ok;
}
