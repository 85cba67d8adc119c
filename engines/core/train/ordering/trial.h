// A trial is a position from a proof, with each of its moves solved on its own, to see which win
// and what each costs. scripts/training/ordering.py learns from files of them.
#pragma once

#include "engines/core/ordering/net.h"
#include "engines/core/search/search.h"

// A move is given up after MOST_NODES. A trial has at most MOST_TRIED moves.
enum { MOST_NODES = 100000, MOST_TRIED = 64 };

// One sample of a file.
typedef struct {
    Feature features[40];
    int count, wins, nodes;
    int index, rating; // its place in its trial, and what the ordering so far makes of it
} TriedMove;

typedef struct {
    FILE *out;
    int64_t nodes_left;
    int most_megabytes; // of tables
    Random *random;
} Trials;

// Returns a bit for each move that should lead to another trial. Those follow the proof: the
// winning move that the solver would choose or, if there is none, about `branches` moves, drawn by
// their cost.
uint64_t trials_add(Trials *trials, TriedMove *moves, int count, int branches);

// Fills a file with trials of about so many nodes, solved with that net. Returns 0 or FAILED.
int trials_write(const char *path, int64_t nodes, const void *net, size_t net_size);

// The game's ordering/train/proofs.c supplies the rest.

// Where proofs start, in stones beyond the tables. Each height gets as many nodes.
extern const int PROOF_HEIGHTS[5];

// Adds the trials of some proofs that start at that height.
void run_proofs(Search *search, int height, Trials *trials);

// A feature that stands for this one and others like it. What is learnt for the coarse feature is
// added to them all, which helps those that are seldom seen.
int coarse_feature(int feature);
