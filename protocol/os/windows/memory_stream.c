// Windows has no FILE in memory. Temporary files stand in, which it keeps in its cache.
#include "protocol/os/memory_stream.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/base/base.h"

// Making a file is slow, so those of closed streams are used again.
static void **spare_files;
static size_t spare_count;

static void must_work(bool has_worked) {
    if (!has_worked) {
        fprintf(stderr, "cannot write a temporary file in %%TMP%%: %s\n", strerror(errno));
        exit(STATUS_FAILED);
    }
}

static FILE *temporary_file(void) {
    FILE *file = tmpfile();
    must_work(file != NULL);
    return file;
}

FILE *memory_reader(const char *bytes, size_t size) {
    FILE *file = temporary_file();
    must_work(fwrite(bytes, 1, size, file) == size && fseek(file, 0, SEEK_SET) == 0);
    return file;
}

MemoryStream *memory_stream_open(void) {
    MemoryStream *stream = allocate(1, sizeof *stream);
    stream->file = spare_count ? spare_files[--spare_count] : temporary_file();
    return stream;
}

char *memory_stream_end(MemoryStream *stream, size_t *size) {
    char *text = memory_stream_take(stream);
    *size = stream->size;
    ARRAY_PUSH(spare_files, spare_count) = stream->file;
    free(stream);
    return text;
}

char *memory_stream_take(MemoryStream *stream) {
    stream->size = (size_t)ftello(stream->file);
    stream->text = reallocate(stream->text, stream->size + 1, 1);
    must_work(!ferror(stream->file) && fseek(stream->file, 0, SEEK_SET) == 0 &&
              fread(stream->text, 1, stream->size, stream->file) == stream->size);
    stream->text[stream->size] = '\0';
    rewind(stream->file);
    return stream->text;
}
