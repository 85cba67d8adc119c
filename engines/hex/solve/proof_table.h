// What the solver knows about one position, and the table that keeps it.
#pragma once

#include "engines/core/mcts/hooks.h"
#include "solve/hsearch.h"
#include "solve/inferior.h"

// Only the likeliest few moves compete at a time; the next steps in when one is refuted.
enum { FOCUS = 5 };

// Proof numbers, as guesses at the work that is left.
typedef struct {
    float win, lose;
} Costs;

typedef struct {
    Costs costs; // of showing that the move wins, or loses
    uint8_t cell, threads;
} Choice;

// Its sets number the cells as the graph of the filled position does.
typedef struct {
    Set open;  // the moves that have not been refuted
    Set needs; // the cells that the winner needs; until then, those of the refutations so far
    uint64_t hash;
    uint32_t work;
    float chance;
    uint8_t verdict, best, choice_count, waiting; // open moves that are not choices yet
    Choice choices[FOCUS];
    uint8_t doubts[GRAPH_CELLS]; // how unlikely the net finds each move: -8 ln(prior)
} Proof;

// Each is atomic. A proof that is not found is left as it was.
bool proof_load(const SolverMemory *table, uint64_t hash, Proof *proof);
void proof_store(const SolverMemory *table, const Proof *proof);

// Other threads may have worked on the position too, so a change starts from the table's copy.
void proof_begin_change(const SolverMemory *table, Proof *proof);
void proof_end_change(const SolverMemory *table, const Proof *proof);
