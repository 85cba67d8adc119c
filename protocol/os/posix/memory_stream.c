#include "protocol/os/memory_stream.h"

#include <stdlib.h>

#include "protocol/base/base.h"

FILE *memory_reader(const char *bytes, size_t size) {
    FILE *file = must_exist(fmemopen(NULL, size + 1, "w+"));
    fwrite(bytes, 1, size, file);
    fseek(file, 0, SEEK_SET);
    return file;
}

MemoryStream *memory_stream_open(void) {
    MemoryStream *stream = allocate(1, sizeof *stream);
    stream->file = must_exist(open_memstream(&stream->text, &stream->size));
    return stream;
}

char *memory_stream_end(MemoryStream *stream, size_t *size) {
    fclose(stream->file);
    char *text = must_exist(stream->text);
    *size = stream->size;
    free(stream);
    return text;
}

char *memory_stream_take(MemoryStream *stream) {
    fputc('\0', stream->file);
    fflush(stream->file);
    fseek(stream->file, 0, SEEK_SET);
    return stream->text;
}
