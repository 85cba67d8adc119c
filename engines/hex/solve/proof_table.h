// df-pn's transposition table, and what it keeps for one position.
#pragma once

#include "engines/core/mcts/hooks.h"
#include "solve/subgame.h"

// Focused df-pn: only the likeliest few moves compete. When one is refuted, the next steps in.
enum { FOCUS = 5 };

// Estimates of the work left to prove a win (the proof number) and a loss (the disproof number).
typedef struct {
    float proof, disproof;
} ProofNumbers;

typedef struct {
    ProofNumbers numbers; // for the side that makes the move
    uint8_t cell;
    uint8_t threads; // how many are searching below it
} Choice;

typedef enum { NO_SUBGAME, SUBGAME_OPEN, SUBGAME_FAILED } SubgameState;

// Its sets number the cells as the graph of the filled position does.
typedef struct {
    Set open;    // the moves that have not been refuted
    Set carrier; // the cells that the winner needs; until then, those of the refutations so far
    uint128_t hash;
    Subgame subgame;
    ProofNumbers subgame_numbers; // zeros until it has been searched
    uint32_t work;                // nodes searched below it: the more, the longer it is kept
    uint32_t work_at_hsearch;     // what that was when H-search last ran
    float chance;                 // the net's value
    uint8_t verdict, best, choice_count, subgame_state;
    uint8_t waiting; // open moves that are not choices yet
    Choice choices[FOCUS];
    uint8_t surprises[GRAPH_CELLS]; // how unlikely the net finds each move: -8 ln(prior)
    bool is_reviewed;               // whether these come from the main net, and not the quick one
} ProofEntry;

// Each is atomic. An entry that is not found is left as it was.
bool proof_load(const SolverMemory *table, uint128_t hash, ProofEntry *entry);
void proof_store(const SolverMemory *table, const ProofEntry *entry);

// Thousandths of the table that are in use, from a sample.
int proof_table_fullness(const SolverMemory *table);

// Other threads may have worked on the position too, so a change starts from the table's copy.
void proof_begin_change(const SolverMemory *table, ProofEntry *entry);
void proof_end_change(const SolverMemory *table, const ProofEntry *entry);
