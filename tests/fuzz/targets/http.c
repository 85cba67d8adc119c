// Requests to `plywood web`.
#include "tests/fuzz/session.h"

static const Session SESSIONS[] = {{"http", "web --hash 1", AS_CLIENT},
                                   {"post", "web --hash 1", AS_POST}};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return run_session(SESSIONS, COUNT(SESSIONS), data, size);
}
