// What a game tells the tree search, which is for games with alternate turns and no draw.
//
// Its search_hooks.h defines MCTS_TUNING and:
//
//   void hook_evaluate(position, judgement)                    a learned guess
//   void hook_solve_leaf(worker, table, position, interest, finding)
//       an exact search, with an effort to match the tree search's interest
#pragma once

#include <string.h>

#include "engines/core/search/search.h"

// Memory for an exact search's table, which starts as zeros and lasts from move to move.
typedef struct {
    void *base;
    size_t size;
} SolverMemory;

typedef enum { UNDECIDED, WON, LOST } Verdict; // for the side to move

typedef struct {
    float exploration;   // the bonus for a likely move that has seldom been tried
    float fpu_reduction; // how much worse than its position an untried move is taken to be
    uint32_t solve_at;   // visits before the first exact search: a power of two
    int nodes_at_depth;  // `go depth D` stands for this many nodes, doubled D times
} MctsTuning;

typedef struct {
    float chance; // that the mover wins
    int count;
    Move moves[MAX_MOVES];   // every legal move
    float priors[MAX_MOVES]; // how likely each is to be the best; they sum to 1
} PolicyValue;

typedef struct {
    uint32_t visits;
    float chance; // the mover's, over those visits
    bool is_root;
} LeafStats;

enum { UNPROVED = 0 };

typedef struct {
    int score;            // decisive, with an upper bound as its distance; or UNPROVED
    Move move;            // one that wins, if known
    int count;            // of the moves below; 0 if none has been ruled out
    Move open[MAX_MOVES]; // if any move wins, one of these does
} SolverResult;

// e to the x, within 0.02%. It is plain arithmetic, so it is the same on every system.
static inline float quick_exp(float x) {
    float power = (x < -60 ? -60 : x > 60 ? 60 : x) * 1.442695F + 127;
    int32_t whole = (int32_t)power, bits = whole << 23;
    float part = power - (float)whole, scale;
    memcpy(&scale, &bits, sizeof scale);
    return scale * (1 + part * (0.695502F + part * (0.2262698F + part * 0.078024F)));
}

// The natural logarithm of a positive number, within 0.01.
static inline float quick_log(float x) {
    int32_t bits;
    memcpy(&bits, &x, sizeof bits);
    float part = (float)(bits & 0x7FFFFF) / 0x800000;
    return 0.693147F * ((float)((bits >> 23) - 127) + part * (1.3466F - 0.3466F * part));
}

static inline float chance_of(float log_odds) {
    return 1 / (1 + quick_exp(-log_odds));
}

// Turns log-odds into probabilities.
static inline void softmax(float *values, int count) {
    float top = values[0], sum = 0;
    for (int i = 1; i < count; i++)
        top = values[i] > top ? values[i] : top;
    for (int i = 0; i < count; i++)
        values[i] = quick_exp(values[i] - top);
    for (int i = 0; i < count; i++)
        sum += values[i];
    for (int i = 0; i < count; i++)
        values[i] /= sum;
}
