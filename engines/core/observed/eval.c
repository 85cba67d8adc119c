// The evaluation of a game with an observation and no eval.h: its one term is the net's value.
#include "engines/core/alphabeta/hooks.h"

#ifndef OBSERVATION_SIZE
#error "a game with no engine.mk needs an observation: rules.h must #define OBSERVATION_SIZE"
#endif

#ifndef HAS_EVALUATION
const char *const TERM_NAMES[TERM_COUNT] = {"net"};

const Heuristic HEURISTICS[] = {{"learned", {1}}, {"none", {0}}, {NULL, {0}}};

void eval_terms(const Position *position, int terms[TERM_COUNT]) {
    terms[0] = has_net() ? hook_net_score(position) : 0;
}
#endif

void refuse_observation(const Observation *observation) {
    int index = 0, limit = OBSERVATION_STATES;
    while (observation->states[index] < limit)
        index++;
    fprintf(stderr, "position_observe set states[%d] to %d, and OBSERVATION_STATES is %d\n", index,
            observation->states[index], limit);
    exit(STATUS_FAILED);
}
