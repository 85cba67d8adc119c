// The tree of the Monte Carlo search. Threads share it without locks; a count lost in a race is
// only a little noise.
#pragma once

#include "engines/core/endgame.h"

typedef _Atomic uint32_t Count;

// Wins are those of the side that made `move`.
typedef struct {
    Count visits, wins;
    Count rave_visits, rave_wins; // playouts in which that side made the move at any later time
    Count children;               // the index of the first, once there are any
    _Atomic int32_t proof;        // a decisive score for the same side, or UNPROVED
    uint16_t child_count;
    Move move;
} TreeNode;

// The root is node 0, so neither of these is ever a first child's index.
enum { NO_CHILDREN = 0, BEING_EXPANDED = INT32_MAX };

typedef struct {
    TreeNode *nodes;
    uint32_t capacity;
    Count used;
    Table table;
    int seldepth;
} Tree;

static inline uint32_t count_of(const Count *count) {
    return atomic_load_explicit(count, memory_order_relaxed);
}

static inline void count_add(Count *count, uint32_t amount) {
    atomic_store_explicit(count, count_of(count) + amount, memory_order_relaxed);
}

static inline int proof_of(const TreeNode *node) {
    return atomic_load_explicit(&node->proof, memory_order_relaxed);
}

// NULL for a leaf.
static inline TreeNode *tree_children(const Tree *tree, const TreeNode *node) {
    uint32_t first = atomic_load_explicit(&node->children, memory_order_acquire);
    return first == NO_CHILDREN || first == BEING_EXPANDED ? NULL : tree->nodes + first;
}

// Reports the best lines, and makes the first of them the search's answer.
void tree_report(const Tree *tree, Search *search);

// The node budget that `go depth` stands for.
enum { TREE_NODES_AT_DEPTH_0 = 32 };
