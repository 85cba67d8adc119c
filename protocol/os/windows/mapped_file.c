// Windows lets nobody write to the file while it is open here, so it never changes.
#include "protocol/os/mapped_file.h"

#include <stdlib.h>
#include <windows.h>

#include "protocol/base/base.h"

struct MappedFile {
    HANDLE handle;
    void *bytes;
};

MappedFile *mapped_file_open(const char *path, void **bytes, size_t *size) {
    HANDLE handle = CreateFileA(path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL,
                                OPEN_EXISTING, 0, NULL);
    if (handle == INVALID_HANDLE_VALUE)
        return NULL;
    LARGE_INTEGER length = {0};
    GetFileSizeEx(handle, &length);
    *size = (size_t)length.QuadPart;
    HANDLE mapping = CreateFileMappingA(handle, NULL, PAGE_READONLY, 0, 0, NULL);
    *bytes = mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0) : NULL;
    if (mapping)
        CloseHandle(mapping);
    if (!*bytes) {
        CloseHandle(handle);
        return NULL;
    }
    MappedFile *file = allocate(1, sizeof *file);
    *file = (MappedFile){handle, *bytes};
    return file;
}

void mapped_file_close(MappedFile *file) {
    UnmapViewOfFile(file->bytes);
    CloseHandle(file->handle);
    free(file);
}

FileChange mapped_file_change(MappedFile *file) {
    (void)file;
    return FILE_UNCHANGED;
}

void mapped_file_abort(const MappedFile *file) {
    (void)file;
    abort();
}
