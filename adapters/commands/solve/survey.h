// Looks over the open part of a proof. A value is found by asking "is it at least the target?"
// until the bounds meet, as in MTD(f). One such question is open at a time.
#pragma once

#include "adapters/commands/solve/proof.h"

// The open question about a node whose value is wanted. The first is "does the mover win?".
int goal_target(const Node *goal);

// Sets `hope` and `ms_left` in every node that the goal's open question depends on. If no job is
// left there, play can only go round in circles, and this proves a draw by repetition.
bool survey(Proof *proof, Node *goal, Error *error);

// Whether a position that was hard enough to be split has been settled, at most `plies` below.
bool has_settled_branch(const Node *node, int target, int plies);

// A move's `hope`, from the mover's side.
int edge_hope(const Edge *edge);

// Whether the mover seems not to reach the target, so that every move will have to be refuted.
// Otherwise one move is likely to be enough.
bool needs_all_moves(const Node *node, int target);
