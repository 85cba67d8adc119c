// Who is working where, among the processes that share a folder. A claim is a lock on a part of the
// folder's empty file `claims`, so it ends with its process. It is also a lease, which runs out
// unless it is renewed, in case the process is frozen or its machine is cut off.
#pragma once

#include "protocol/base/base.h"
#include "protocol/os/lock_file.h"

enum { LEASE_SECONDS = 30 };

// What is claimed is named by its position. This name is the right to append to the journal.
#define JOURNAL_CLAIM NULL

// Returns NULL if the file cannot be opened or locked.
FileLocks *claims_open(const char *folder, Error *error);

// What to lock to make or renew a claim. An exclusive lock keeps other processes off the position.
// A shared one shows that this process works below it, which others may do too.
LockRange lease_on(const char *position);

// What to unlock to give up a claim.
LockRange slot_of(const char *position);
