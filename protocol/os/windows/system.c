#include "protocol/os/windows/system.h"

#include <errno.h>
#include <io.h>

#include "protocol/base/base.h"

enum { CONTROL_Z = 26, EMPTY_READS = 100 };

bool fail_with_errno(void) {
    static const struct {
        DWORD code;
        int number;
    } CAUSES[] = {{ERROR_FILE_NOT_FOUND, ENOENT},    {ERROR_PATH_NOT_FOUND, ENOENT},
                  {ERROR_DIRECTORY, ENOENT},         {ERROR_ACCESS_DENIED, EACCES},
                  {ERROR_PRIVILEGE_NOT_HELD, EPERM}, {ERROR_SHARING_VIOLATION, EBUSY},
                  {ERROR_LOCK_VIOLATION, EBUSY},     {ERROR_FILE_EXISTS, EEXIST},
                  {ERROR_ALREADY_EXISTS, EEXIST},    {ERROR_DISK_FULL, ENOSPC},
                  {ERROR_BAD_EXE_FORMAT, ENOEXEC},   {ERROR_EXE_MACHINE_TYPE_MISMATCH, ENOEXEC},
                  {ERROR_INVALID_NAME, EINVAL},      {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
                  {ERROR_NOT_ENOUGH_MEMORY, ENOMEM}, {ERROR_COMMITMENT_LIMIT, ENOMEM}};
    DWORD code = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < COUNT(CAUSES); i++)
        if (CAUSES[i].code == code)
            errno = CAUSES[i].number;
    return false;
}

HANDLE run_in_background(LPTHREAD_START_ROUTINE run, void *argument) {
    return must_exist(
        CreateThread(NULL, 256 << 10, run, argument, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL));
}

HANDLE handle_of(int fd) {
    return (HANDLE)_get_osfhandle(fd); // NOLINT(performance-no-int-to-ptr)
}

// Ctrl-C makes a read return nothing, and Ctrl-Z at the start of a line ends the input.
static size_t console_read(HANDLE console, char bytes[READ_SIZE]) {
    wchar_t typed[READ_SIZE / 3];
    DWORD count = 0;
    while (count == 0)
        if (!ReadConsoleW(console, typed, COUNT(typed), &count, NULL) &&
            GetLastError() != ERROR_OPERATION_ABORTED)
            return 0;
    if (*typed == CONTROL_Z)
        return 0;
    return (size_t)WideCharToMultiByte(CP_UTF8, 0, typed, (int)count, bytes, READ_SIZE, NULL, NULL);
}

// A pipe passes on even a write of no bytes, so only many empty reads are the end.
size_t handle_read(HANDLE handle, char bytes[READ_SIZE]) {
    DWORD count = 0, mode;
    if (GetFileType(handle) == FILE_TYPE_CHAR && GetConsoleMode(handle, &mode))
        return console_read(handle, bytes);
    for (int empty = 0; count == 0 && empty < EMPTY_READS;)
        if (ReadFile(handle, bytes, READ_SIZE, &count, NULL))
            empty++;
        else if (GetLastError() != ERROR_OPERATION_ABORTED)
            return 0;
    return count;
}

bool handle_write(HANDLE handle, const char *bytes, size_t size) {
    for (DWORD count; size > 0; bytes += count, size -= count)
        if (!WriteFile(handle, bytes, (DWORD)size, &count, NULL))
            return fail_with_errno();
    return true;
}
