// What a game gives Monte Carlo tree search (MCTS). The players must take turns, with no draws.
//
// The game's search_hooks.h defines MCTS_TUNING and:
//
//   void hook_evaluate(position, evaluation)
//       the policy (a prior for each move) and the value (the mover's chance to win)
//   void hook_solve_leaf(worker, table, position, stats, solved)
//       an exact search, whose budget should grow with the leaf's visits
//   int  hook_most_plies(position)
//       the longest that the game can still last
#pragma once

#include "engines/core/mcts/fast_math.h"
#include "engines/core/search/search.h"

// Memory for the solver's transposition table. It starts as zeros, and lasts from move to move.
typedef struct {
    void *base;
    size_t size;
} SolverMemory;

typedef enum { UNDECIDED, WON, LOST } Verdict; // for the side to move

typedef struct {
    float exploration;   // PUCT's constant: the bonus for a likely move that has few visits
    float fpu_reduction; // first-play urgency: an unvisited move counts as this much below average
    float temperature;   // above 1 it flattens the policy, so that more moves are tried
    uint32_t solve_at;   // a node's visits before the solver first tries it: a power of two
    int verify_every;    // simulations between tries of the move that would be played; 0 for never
    int nodes_at_depth;  // `go depth D` stands for this many nodes, doubled D times
    float lambda;        // in self-play, how far a value leans on later searches: TD(lambda)
} MctsTuning;

typedef struct {
    float chance; // the value: how likely the mover is to win
    int count;
    Move moves[MAX_MOVES];   // every legal move
    float priors[MAX_MOVES]; // the policy: how likely each move is to be the best; they sum to 1
} PolicyValue;

// A winning chance on Elo's scale: +100 is 64%. It is never 0, which some runners take for a draw.
int score_of_chance(double chance);

typedef struct {
    uint32_t visits;
    float chance; // the mover's, averaged over those visits
    bool is_root;
    bool is_choice; // it is one of those tries, so its budget should not grow
} LeafStats;

enum { UNPROVED = 0 };

typedef struct {
    int score;            // a win or a loss in at most so many plies; or UNPROVED
    Move move;            // a winning move, if one is known
    int count;            // of the moves below; 0 if no move has been ruled out
    Move open[MAX_MOVES]; // if any move wins, one of these does
} SolverResult;
