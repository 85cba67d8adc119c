// A proof's graph of positions. A leaf is a job for `go solve`. If that is too hard,
// the node is split: it gets an edge for each legal move, and its value then follows from theirs by
// minimax. Transpositions and mirror images share a node.
#pragma once

#include "adapters/commands/solve/range.h"
#include "adapters/core/io/keymap.h"

// The score of a position that a short search has shown to be won.
enum { WON_ESTIMATE = 1000000 };

typedef struct ProofNode ProofNode;

typedef struct {
    char *move;
    ProofNode *child;
    bool again; // the same side moves next
} Edge;

struct ProofNode {
    char *position;      // what follows the command `position`
    ProofNode **parents; // the first one is charged for its time
    size_t parent_count;
    Edge *edges;
    size_t edge_count; // 0 until it is split
    bool is_over;      // a finished game
    int score;         // a short search's estimate, in cp

    Range own;            // what its own jobs have proved
    char *move, *verdict; // the move that proved the lower bound; what followed `solved`; or NULL
    const char *lower_by, *upper_by; // the engines that proved those bounds
    Range range;                     // that, and what follows from its children
    const Edge *best;                // the edge that last raised the lower bound, or NULL
    double ms;                       // CPU time spent on it and below it

    // The rest belongs to the walks over the graph.
    unsigned visited; // by the walk with this number
    bool is_on_path;
    int estimate;   // the scores below it, backed up by minimax
    double ms_left; // the CPU time that it may still need
    int workers;    // of this process, on it or below it
    Range needed;   // what the finished proof rests on
};

typedef struct {
    char *name;
    int64_t jobs;
} ProofEngine;

// Start from {0}. The first node is the root.
typedef struct {
    bool has_margins;
    bool all_moves; // every first move's value is wanted
    ProofNode **nodes;
    size_t count;
    KeyMap by_position, by_key;
    unsigned walks;
    int64_t jobs;
    int64_t searched; // the nodes of all the jobs
    ProofEngine *engines;
    size_t engine_count;
} Proof;

ProofNode *proof_find(const Proof *proof, const char *position);

// Finds the node, or else makes it. `key` is from `query key`, or NULL if it must share no node.
ProofNode *proof_add(Proof *proof, const char *position, const char *key);

void node_add_edge(ProofNode *node, const char *move, ProofNode *child, bool again);

// The edge of that move, in any letter case, or NULL.
const Edge *node_edge(const ProofNode *node, const char *move);

// The position that stands for all those with this key, or NULL.
const char *proof_position_with_key(const Proof *proof, const char *key);

// Stores a job's result. `move` keeps its lower bound, and may be NULL.
void node_prove(ProofNode *node, Range found, const char *move, const char *engine);

// Counts a job. Returns a copy of the engine's name that lasts as long as the proof.
const char *proof_count_job(Proof *proof, const char *engine, int64_t nodes);

void proof_charge(Proof *proof, ProofNode *node, double ms);

// Call it when a node has gained edges or bounds. It backs them up as far as they change anything,
// and fails if two results contradict each other.
bool node_propagate(ProofNode *node, Error *error);

void proof_free(Proof *proof);

// Converts a range from the child's side to the parent's, or back.
static inline Range edge_turn(const Edge *edge, Range range) {
    return edge->again ? range : (Range){-range.upper, -range.lower};
}

static inline Range edge_range(const Edge *edge) {
    return edge_turn(edge, edge->child->range);
}

// A move reaches `target` if the opponent then cannot reach 1 - target.
static inline int edge_target(const Edge *edge, int target) {
    return edge->again ? target : 1 - target;
}

// A move that keeps the node's lower bound, or NULL if none is known.
const char *node_best_move(const ProofNode *node);
