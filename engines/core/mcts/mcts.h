// Monte Carlo tree search as in AlphaZero: a learned policy and value take the place of playouts.
//
//   mcts.c      the search loop, its threads and its limits
//   simulate.c  one simulation: select by PUCT, expand, evaluate, back up
//   proofs.c    MCTS-Solver: proved wins and losses, and the calls to the game's solver
//   report.c    the best lines
#pragma once

#include "engines/core/mcts/tree.h"

// mcts.c

// Turns a limit on depth into one on nodes.
void mcts_limit_nodes(Search *search);

// Readies the tree for a search: the root gets a child for every move.
Tree *mcts_set_root(Search *search);

// simulate.c

// The game's policy and value, or the chosen `Heuristic` in their place.
void mcts_evaluate(const Search *search, const Position *position, PolicyValue *evaluation);

// Gives the node all its children, and rules out those whose moves are not listed.
void mcts_keep_moves(Tree *tree, const Search *search, TreeNode *node, const Position *position,
                     const Move *moves, int count);

// One walk from the root to a leaf and back, by way of `first` unless that is NULL.
void mcts_simulate(Tree *tree, Worker *worker, TreeNode *first, bool may_solve);

// proofs.c

// Marks the node as proved if the game is over in its position. Returns whether it is.
bool mcts_prove_if_over(TreeNode *node, const Position *position);

// What its children prove about a node, `ply` moves from the root: a score for the side to move
// there, or UNPROVED.
int mcts_proved_score(const Tree *tree, const TreeNode *node, int ply);

// Marks the node as proved if its children decide it.
void mcts_prove_from_children(const Tree *tree, TreeNode *node, int ply);

bool mcts_is_due_to_solve(uint32_t visits);
void mcts_solve_leaf(Tree *tree, Worker *worker, TreeNode *node, const Position *position);
void mcts_solve_root(Tree *tree, Worker *worker);

// Gives the solver a turn at the move that would be played now.
void mcts_verify_choice(Tree *tree, Worker *worker);

// report.c

// The best child whose move is not `taken`, which may be NULL.
TreeNode *mcts_best_child(const Tree *tree, const TreeNode *node, const bool *taken);

// Reports the best lines, and makes the first of them the search's answer.
void mcts_report(const Tree *tree, Search *search);
