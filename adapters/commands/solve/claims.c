#include "adapters/commands/solve/claims.h"

#include <fcntl.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "protocol/base/text.h"

enum { LEASE_SECONDS = 30 };

// Each node has its own stretch of the file, with a byte for every second since 1970. A claim locks
// the bytes from now until its lease ends.
static struct flock lease_on(const ProofNode *node, short type) {
    off_t stretch = (off_t)(hash_text(0, node->position) % (1U << 30)) << 32;
    return (struct flock){.l_type = type, .l_start = stretch + time(NULL), .l_len = LEASE_SECONDS};
}

bool claims_open(Claims *claims, const char *folder, Error *error) {
    char *path = text_format("%s/claims", folder);
    claims->fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    bool ok = claims->fd >= 0 || fail_on_file(error, path);
    free(path);
    return ok;
}

void claims_close(Claims *claims) {
    if (claims->fd >= 0)
        close(claims->fd);
}

bool claims_take(const Claims *claims, const ProofNode *node) {
    struct flock lease = lease_on(node, F_WRLCK);
    return fcntl(claims->fd, F_SETLK, &lease) == 0;
}

void claims_share(const Claims *claims, const ProofNode *node) {
    struct flock lease = lease_on(node, F_RDLCK);
    fcntl(claims->fd, F_SETLK, &lease);
}

bool claims_is_busy(const Claims *claims, const ProofNode *node) {
    struct flock lease = lease_on(node, F_WRLCK);
    return fcntl(claims->fd, F_GETLK, &lease) == 0 && lease.l_type != F_UNLCK;
}

void claims_release_all(const Claims *claims) {
    fcntl(claims->fd, F_SETLK, &(struct flock){.l_type = F_UNLCK});
}
