#include "adapters/commands/solve/claims.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "adapters/core/io/keymap.h"
#include "protocol/base/text.h"

// Each position has its own slot in the file, with a byte for every second since 1970. The journal
// has the slot after theirs.
enum { POSITION_SLOTS = 1 << 30 };
static const int64_t SLOT_BYTES = 1LL << 32;

LockRange slot_of(const char *position) {
    int64_t index = position ? (int64_t)(hash_text(0, position) % POSITION_SLOTS) : POSITION_SLOTS;
    return (LockRange){index * SLOT_BYTES, SLOT_BYTES};
}

// A claim locks the bytes from now until its lease ends.
LockRange lease_on(const char *position) {
    return (LockRange){slot_of(position).start + time(NULL), LEASE_SECONDS};
}

FileLocks *claims_open(const char *folder, Error *error) {
    char *path = text_format("%s/claims", folder);
    FileLocks *claims = lock_file_open(path);
    // No lease has the first byte, so this only tests that locks work.
    if (!claims || !lock_file_share(claims, (LockRange){0, 1})) {
        error_set(error, "%s cannot be locked: %s", path, strerror(errno));
        lock_file_close(claims);
        claims = NULL;
    }
    free(path);
    return claims;
}
