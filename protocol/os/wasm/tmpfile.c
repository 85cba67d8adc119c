// A temporary file lies in memory.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/base/base.h"

typedef struct {
    char *bytes;
    size_t size, room, place;
} Temporary;

static ssize_t on_read(void *context, char *bytes, size_t size) {
    Temporary *file = context;
    size = (size_t)min64((int64_t)size, (int64_t)(file->size - file->place));
    memcpy(bytes, file->bytes + file->place, size);
    file->place += size;
    return (ssize_t)size;
}

static ssize_t on_write(void *context, const char *bytes, size_t size) {
    Temporary *file = context;
    if (file->place + size > file->room) {
        file->room = 2 * (file->place + size);
        file->bytes = must_exist(realloc(file->bytes, file->room));
    }
    memcpy(file->bytes + file->place, bytes, size);
    file->place += size;
    file->size = (size_t)max64((int64_t)file->size, (int64_t)file->place);
    return (ssize_t)size;
}

static int on_seek(void *context, off_t *offset, int from) {
    Temporary *file = context;
    *offset += (off_t)(from == SEEK_CUR ? file->place : from == SEEK_END ? file->size : 0);
    if (*offset < 0 || *offset > (off_t)file->size)
        return -1;
    file->place = (size_t)*offset;
    return 0;
}

static int on_close(void *context) {
    Temporary *file = context;
    free(file->bytes);
    free(file);
    return 0;
}

FILE *tmpfile(void) {
    return fopencookie(allocate(1, sizeof(Temporary)), "w+",
                       (cookie_io_functions_t){on_read, on_write, on_seek, on_close});
}
