// A proof's folder. Its file proof.jsonl says what the problem is, and then has a line for each job
// and each split. The graph changes only by reading that file, so all processes see the same one.
#pragma once

#include "adapters/commands/solve/journal.h"
#include "adapters/commands/solve/proof.h"
#include "protocol/base/pairs.h"

typedef struct {
    char *game, *position;
    Pairs rules;
    bool has_margins;
} ProofProblem;

// Start from {0}.
typedef struct {
    Journal journal;
    ProofProblem problem;
    Proof proof;
} Folder;

// What a job found, and what it cost.
typedef struct {
    char verdict[64]; // or ""
    Range found;      // what the verdict proves; or without one, the bounds on the margin
    char move[32];    // or ""
    int64_t nodes;
    double ms;
    const char *engine;
} JobResult;

// Where a move leads, as the helper found it.
typedef struct {
    const char *move, *position;
    const char *key;     // or NULL
    const char *verdict; // of a finished game; else NULL
    bool again;
    int score;
} Branch;

typedef struct {
    Branch *at;
    size_t count;
} Branches;

// With a `problem` it is opened for writing, and made if need be; without one it must be there.
// Either way `folder->problem` is what the folder holds. It must stay where it is. `end_at` is as
// in a Journal.
bool folder_open(Folder *folder, const char *path, const ProofProblem *problem, double end_at,
                 Error *error);

// Each brings the graph up to date with what other processes have added, too.
bool folder_update(Folder *folder, Error *error);
bool folder_add_job(Folder *folder, const ProofNode *node, const JobResult *result, Error *error);
bool folder_add_split(Folder *folder, const ProofNode *node, Branches branches, const char *engine,
                      double ms, Error *error);

void folder_close(Folder *folder);
void problem_free(ProofProblem *problem);
