// The sequential probability ratio test: it stops a match of two players as soon as the results
// clearly favour one of two hypotheses about their difference in strength.
#pragma once

#include "adapters/core/arena/stats/standings.h"

// The unit of the hypotheses. Normalized Elo is the lead in standard deviations of a game's result,
// and BayesElo allows for the share of draws.
typedef enum { MODEL_LOGISTIC, MODEL_NORMALIZED, MODEL_BAYESIAN } EloModel;
extern const char *const MODEL_NAMES[3];

typedef struct {
    double elo0, elo1, alpha, beta;
    int model;
    bool by_games; // it counts single games instead of pairs
} Sprt;

// The exact log-likelihood ratio of elo1 against elo0.
double sprt_llr(const Sprt *sprt, const Sample *sample);

// A test under way. Give the first, and start the rest from zero.
typedef struct {
    Sprt sprt;
    double llr;
    const char *verdict; // NULL while it is undecided
    char line[100];      // "LLR: ..."
} SprtState;

// Takes the first player's tally after another game. Once there is a verdict, nothing changes.
void sprt_update(SprtState *state, const Tally *tally, bool may_decide);

// Also "undecided".
const char *sprt_verdict(const SprtState *state);

// For the key "sprt" of a record. `player` is the one who is tested.
json_t *sprt_to_json(const Sprt *sprt, const char *player);
bool sprt_from_json(const json_t *json, Sprt *sprt, const char **player);
