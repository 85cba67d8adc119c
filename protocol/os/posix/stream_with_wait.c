#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "protocol/base/base.h"
#include "protocol/os/descriptor.h"

#ifdef __APPLE__ // which has no fopencookie

FILE *stream_with_wait(FILE *in, bool (*wait)(int descriptor)) {
    (void)wait;
    return in;
}

#else

typedef struct {
    FILE *in;
    bool (*wait)(int descriptor);
} Source;

static ssize_t read_when_ready(void *cookie, char *bytes, size_t size) {
    const Source *source = cookie;
    bool readable = source->wait(fileno(source->in));
    errno = EINTR;
    return readable ? read(fileno(source->in), bytes, size) : -1;
}

static int close_stream(void *cookie) {
    FILE *in = ((Source *)cookie)->in;
    free(cookie);
    return in == stdin ? 0 : fclose(in);
}

FILE *stream_with_wait(FILE *in, bool (*wait)(int descriptor)) {
    Source *source = allocate(1, sizeof *source);
    *source = (Source){in, wait};
    cookie_io_functions_t functions = {.read = read_when_ready, .close = close_stream};
    return must_exist(fopencookie(source, "r", functions));
}

#endif
