// Backs up estimates through the unsolved part of a proof. A value is found by asking "is it at
// least the target?" until the bounds meet, as in MTD(f). One such question is open at a time.
#pragma once

#include "adapters/commands/solve/proof.h"

// The open question about a node whose value is wanted. The first is "does the mover win?".
int goal_target(const ProofNode *goal);

// Sets `estimate` and `ms_left` in every node that the goal's open question depends on. If no job
// is left there, every line is a cycle, which proves a draw by repetition.
bool back_up_goal(Proof *proof, ProofNode *goal, Error *error);

// Whether a position that was hard enough to be split has been settled, at most `plies` below.
bool has_settled_branch(const ProofNode *node, int target, int plies);

// A move's `estimate`, from the mover's side.
int edge_estimate(const Edge *edge);

// Whether the mover seems not to reach the target, so that every move will have to be refuted.
// Otherwise one move is likely to be enough.
bool needs_all_moves(const ProofNode *node, int target);
