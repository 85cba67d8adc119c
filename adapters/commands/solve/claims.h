// Who is working where. A claim is a POSIX lock on a part of the folder's empty file `claims`, so
// the system drops it the moment that its process dies. It also runs out unless it is renewed, in
// case the process is frozen or its machine is cut off.
#pragma once

#include "adapters/commands/solve/proof.h"

typedef struct {
    int fd;
} Claims;

bool claims_open(Claims *claims, const char *folder, Error *error);
void claims_close(Claims *claims);

// Claims a leaf as this process's job, or renews the claim. Returns false if another has it.
bool claims_take(const Claims *claims, const ProofNode *node);

// Shows that this process works below a node, which others may do too.
void claims_share(const Claims *claims, const ProofNode *node);

// Whether another process works on or below it.
bool claims_is_busy(const Claims *claims, const ProofNode *node);

void claims_release_all(const Claims *claims);
