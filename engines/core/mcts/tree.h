// The MCTS tree and its memory. Threads share it without locks.
#pragma once

#include "engines/core/mcts/hooks.h"

#define LOAD(field) atomic_load_explicit(&(field), memory_order_relaxed)
#define STORE(field, value) atomic_store_explicit(&(field), value, memory_order_relaxed)

// The index of a node. The root is node 0 and nobody's child, so 0 also means none.
typedef _Atomic uint32_t Link;

// A node is a move. Its wins and its proof are from the view of the side that made that move.
typedef struct {
    _Atomic double wins;
    _Atomic uint32_t visits;
    _Atomic int32_t proof; // a win or a loss in at most so many plies; or UNPROVED
    Link child, sibling; // children are listed from the likeliest down, and lie after their parent
    uint32_t referrer;   // used only while the tree is being compacted
    float prior;
    _Atomic float next_prior; // of the likeliest move that has no node yet; 0 if all have one
    Move move;
    atomic_bool ruled_out; // it need not be searched
    atomic_bool busy;      // a thread is adding children
} TreeNode;

// It lies at the start of the search's memory, and lasts from move to move.
typedef struct {
    Position position;  // at the root
    SolverMemory table; // for the game's solver
    TreeNode *nodes;
    uint32_t capacity;
    _Atomic uint32_t used;
    int seldepth;
    int most_plies;     // the longest that the game can last from the root
    bool is_restricted; // only some of the root's moves are to be searched
} Tree;

static inline TreeNode *tree_follow(const Tree *tree, const Link *link) {
    uint32_t index = atomic_load_explicit(link, memory_order_acquire);
    return index ? tree->nodes + index : NULL;
}

#define FOR_EACH_CHILD(each, tree, node)                                                           \
    for (TreeNode *each = tree_follow(tree, &(node)->child); each;                                 \
         (each) = tree_follow(tree, &(each)->sibling))

static inline bool is_open(const TreeNode *node) {
    return LOAD(node->proof) == UNPROVED && !LOAD(node->ruled_out);
}

// An atomic add costs more than a load and a store, so a search on one thread does without.
static inline uint32_t add_visit(TreeNode *node, bool is_shared) {
    if (is_shared)
        return atomic_fetch_add_explicit(&node->visits, 1, memory_order_relaxed) + 1;
    STORE(node->visits, LOAD(node->visits) + 1);
    return LOAD(node->visits);
}

static inline void add_wins(TreeNode *node, double wins, bool is_shared) {
    double before = LOAD(node->wins);
    if (!is_shared)
        STORE(node->wins, before + wins);
    while (is_shared && !atomic_compare_exchange_weak(&node->wins, &before, before + wins))
        continue;
}

// For a node that has been visited or proved.
static inline float win_rate(const TreeNode *node) {
    int proof = LOAD(node->proof);
    return proof != UNPROVED ? (float)(proof > 0)
                             : (float)LOAD(node->wins) / (float)LOAD(node->visits);
}

// The tree in the search's memory. Its table holds what earlier searches proved.
Tree *tree_claim(Search *search);

// Tree reuse: makes the search's position the root. If that lies within two plies of the old root,
// its subtree is kept.
void tree_move_root(Tree *tree, const Search *search);

// Moving the root and pruning each pass over the whole tree and cannot be interrupted, so they are
// done only if the clock allows.
bool tree_has_time_to_compact(const Tree *tree, const Search *search);

static inline bool tree_is_full(const Tree *tree) {
    return LOAD(tree->used) + 4 * MAX_MOVES > tree->capacity;
}

// Frees at least half of the tree, by forgetting its least visited branches.
void tree_prune(Tree *tree);

// Gives a node up to `wanted` more children: the likeliest of those that it lacks. Returns false if
// the tree is full or another thread is at it.
bool tree_add_children(Tree *tree, TreeNode *node, PolicyValue *evaluation, int wanted);
