// Proves which moves keep a position's result and which give it away, in a way that holds for any
// evaluation and for any search that is deep enough. Its calls block, on a loop of their own.
#pragma once

#include "adapters/commands/grade/cases/case.h"
#include "adapters/commands/grade/hooks.h"
#include "adapters/core/game/engine.h"

// Why a move gives the result away.
typedef struct {
    int plies;              // a search so deep would not have played it
    unsigned themes;        // that it takes to see that
    Words line, right_line; // to the end of the game, from that move and from a right one
} Refutation;

typedef struct Prover Prover;

typedef struct {
    // Fills in a case. Returns false if it is not decided within the depth, or no move is wrong.
    bool (*survey)(Prover *prover, Case *item);
    // Returns false unless the move is proved wrong.
    bool (*refute)(Prover *prover, const Case *item, const char *move, Refutation *refutation);
} ProofMethod;

struct Prover {
    const ProofMethod *method;
    const GradeHooks *hooks;
    Referee *referee;
    Engine *engine;
    int depth;
    int64_t effort; // so far, in requests to the referee or their like
    Error error;    // the first failure of either engine, or ""
};

// Walks the game tree with the referee. It asks that every line which matters is played out, since
// in a game of points an evaluation may rate an open position above a narrow win.
extern const ProofMethod PROOF_BY_TREE;

// Asks the engine's search for its mate scores. It takes only positions that are won, where other
// moves lose, and assumes only that a won game is rated above any open one.
extern const ProofMethod PROOF_BY_SEARCH;

static inline bool prover_await(Prover *prover, Future *request) {
    prover->effort++;
    return await(request, &prover->error);
}

static inline unsigned prover_themes(const Prover *prover, const char *fen, const char *move) {
    const GradeHooks *hooks = prover->hooks;
    return hooks->themes_of ? hooks->themes_of(fen, move, referee_situation(prover->referee)) : 0;
}
