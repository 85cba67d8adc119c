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
LockFile *claims_open(const char *folder, Error *error);

// Makes or renews a claim that excludes other processes. Returns false if one has it.
bool claims_take(LockFile *claims, const char *position);

// Shows that this process works below a position, which others may do too.
void claims_share(LockFile *claims, const char *position);

// Whether another process works on or below it.
bool claims_is_busy(LockFile *claims, const char *position);

void claims_release(LockFile *claims, const char *position);
