// Chooses a worker's next job: best-first, by the moves that look hardest to refute.
#pragma once

#include "adapters/commands/solve/claims.h"
#include "adapters/commands/solve/proof.h"

typedef struct {
    ProofNode *node;
    int target;
} PathStep;

// Fill in the first three.
typedef struct {
    Proof *proof;
    FileLocks *claims;
    double scale; // the score that means odds of 10 to 1

    PathStep *path; // from a node whose value is wanted, down to the job
    size_t depth, last_goal;
    KeyMap warm; // for each node, the edge below which this worker's engine last worked
} Plan;

// The nodes whose values are wanted: the root; or, for all moves, its children once it has any.
size_t goal_count(const Proof *proof);
ProofNode *goal_at(const Proof *proof, size_t index);

// Backs them all up, and says whether their values are known.
bool goals_back_up(Proof *proof, bool *are_known, Error *error);

// Claims a job. `*job` is NULL if there is none, or other workers have them all.
bool plan_next_job(Plan *plan, const PathStep **job, Error *error);

// Whether the job that was claimed can still help the proof.
bool plan_is_needed(const Plan *plan);

// Makes the worker prefer this move, since its engine has searched it.
void plan_set_warm(Plan *plan, const ProofNode *node, const Edge *edge);

void plan_renew_claims(const Plan *plan);
void plan_free(Plan *plan);
