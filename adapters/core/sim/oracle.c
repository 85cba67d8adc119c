#include "adapters/core/sim/oracle.h"

#include <math.h>
#include <stdlib.h>

#include "protocol/base/text.h"

enum { PROOF_MS = 3000, PATIENCE_MS = 20000 };

bool oracle_least_cost(BlockingClient *solver, const char *command, const Pairs *rules,
                       const char *fen, double *cost, Error *error) {
    Limits limits = limits_none();
    limits.solve = true;
    limits.movetime = PROOF_MS;
    if ((!solver->driver && !blocking_open(solver, command, rules, error)) ||
        !blocking_search(solver, fen, (Words){0}, &limits, PATIENCE_MS, error))
        return false;
    const char *verdict = driver_report(solver->driver)->verdict,
               *amount = text_after(verdict, "cost ");
    *cost = amount ? strtod(amount, NULL) : text_equal(verdict, "unreachable") ? INFINITY : NAN;
    return true;
}
