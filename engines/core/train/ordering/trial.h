// A trial is a position from a proof, with each of its moves solved on its own, to see which win
// and what each costs.
#pragma once

#include "engines/core/ordering/net.h"
#include "engines/core/search/search.h"

// A move is given up after MOST_NODES. A trial has at most MOST_TRIED moves.
enum { MOST_NODES = 100000, MOST_TRIED = 64 };

typedef struct {
    Feature *features;
    int count;
    bool wins;
    float nodes;
} TriedMove;

typedef struct {
    TriedMove *moves;
    int count;
    float least; // the cost of the cheapest winning move, or 0
} Trial;

// The trials so far, and the nodes that more of them may take.
typedef struct {
    Trial *kept;
    size_t count;
    int64_t nodes_left;
    Random *random;
} Trials;

// It keeps a copy of the features.
void trial_add_move(Trial *trial, TriedMove move);

// Takes the trial over. Returns a bit for each move that should lead to another. Those follow the
// proof: the winning move that the solver would choose or, if there is none, about `branches`
// moves, drawn by their cost.
uint64_t trials_add(Trials *trials, Trial trial, int branches);

// The game's ordering/train/proofs.c supplies the rest.

typedef struct {
    int heights[5];    // where proofs start, in stones beyond the tables; each gets as many nodes
    int epochs;        // of each fit
    float calibration; // how much it matters that a rating gives the nodes, and not just the order
} OrderingRecipe;
extern const OrderingRecipe RECIPE;

// Adds the trials of some proofs that start at that height.
void run_proofs(Search *search, int height, Trials *trials);

// A feature that stands for this one and others like it. What is learnt for the coarse feature is
// added to them all, which helps those that are seldom seen.
int coarse_feature(int feature);
