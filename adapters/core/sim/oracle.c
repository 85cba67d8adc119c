#include "adapters/core/sim/oracle.h"

#include <math.h>
#include <stdlib.h>

#include "protocol/base/text.h"

enum { PROOF_MS = 3000, PATIENCE_MS = 20000 };

bool oracle_least_cost(Engine *solver, const char *fen, double *cost, Error *error) {
    SearchRequest request = {fen, .limits = limits_none()};
    request.limits.solve = true;
    request.limits.movetime = PROOF_MS;
    if (!await(engine_search(solver, &request, PATIENCE_MS), error))
        return false;
    const char *verdict = driver_report(solver->driver)->verdict,
               *amount = text_after(verdict, "cost ");
    *cost = amount ? strtod(amount, NULL) : text_equal(verdict, "unreachable") ? INFINITY : NAN;
    return true;
}
