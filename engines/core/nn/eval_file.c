#include "engines/core/nn/eval_file.h"

#include <stdio.h>
#include <stdlib.h>

char *eval_file;
bool eval_file_is_loaded;
static uint32_t checksum;

uint32_t eval_file_checksum(void) {
    return checksum;
}

static bool load_bytes(const void *bytes, size_t size, Error *error) {
    NetFile file;
    if (!net_file_open(&file, bytes, size, NET.design, error) || !NET.use(&file, error))
        return false;
    checksum = file.checksum;
    eval_file_is_loaded = true;
    return true;
}

static bool load_built_in(Error *error) {
    if (NET.start)
        return load_bytes(NET.start, (size_t)(NET.end - NET.start), error);
    checksum = 0;
    eval_file_is_loaded = false;
    return true;
}

bool eval_file_load(Error *error) {
    if (!eval_file || !*eval_file)
        return load_built_in(error);
    size_t size;
    void *bytes = net_file_read(eval_file, &size, error);
    bool ok = bytes && load_bytes(bytes, size, error);
    free(bytes);
    return ok || fail(error, "EvalFile '%.200s' is refused: %s", eval_file, error->text);
}

void eval_file_init(void) {
    Error error;
    if (!eval_file_load(&error)) {
        fprintf(stderr,
                "the built-in net is unusable: %s. Replace or remove the .net file in the game's "
                "folder, and build again\n",
                error.text);
        exit(STATUS_FAILED);
    }
}
