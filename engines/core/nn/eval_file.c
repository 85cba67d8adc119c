#include "engines/core/nn/eval_file.h"

#include <stdio.h>
#include <stdlib.h>

char *eval_file;
bool eval_file_is_loaded;
static uint32_t checksum;

uint32_t eval_file_checksum(void) {
    return checksum;
}

bool net_load(const NetKind *kind, const void *bytes, size_t size, Error *error) {
    NetFile file;
    if (!net_file_open(&file, bytes, size, kind->design, error) || !kind->use(&file, error))
        return false;
    if (kind == &NET) {
        checksum = file.checksum;
        eval_file_is_loaded = true;
    }
    return true;
}

void net_load_built_in(const NetKind *kind) {
    Error error;
    if (net_load(kind, kind->start, (size_t)(kind->end - kind->start), &error))
        return;
    fprintf(stderr,
            "the built-in net is unusable: %s. Replace or remove its file, and build again\n",
            error.text);
    exit(STATUS_FAILED);
}

void eval_file_init(void) {
    checksum = 0;
    eval_file_is_loaded = false;
    if (NET.start)
        net_load_built_in(&NET);
}

bool eval_file_load(Error *error) {
    if (!eval_file || !*eval_file) {
        eval_file_init();
        return true;
    }
    size_t size;
    void *bytes = net_file_read(eval_file, &size, error);
    bool ok = bytes && net_load(&NET, bytes, size, error);
    free(bytes);
    return ok || fail(error, "EvalFile '%.200s' is refused: %s", eval_file, error->text);
}
