#include "adapters/arena/trial.h"

static bool try_entrant(const Tournament *tournament, Entrant *entrant, bool lenient,
                        Error *error) {
    Seat *seat = seat_new(entrant->player, NULL);
    bool ready = seat_prepare(seat, tournament->rules, 0, error);
    entrant->fault = seat->fault;
    seat_free(seat);
    Gravity gravity = entrant->fault.gravity;
    if (loop_interrupted())
        return fail(error, "interrupted");
    if (ready || gravity == FAULT_GAME)
        return true;
    const char *name = entrant->player->name, *cause = entrant->fault.detail.text;
    if (gravity == FAULT_SETUP)
        return false;
    if (gravity == FAULT_EARLY && !lenient)
        return fail(error, "%s: cannot start: it %s", name, cause);
    fprintf(stderr, "warning: %s forfeits its games: it %s\n", name, cause);
    return entrant->barred = true;
}

bool tournament_try_entrants(Tournament *tournament, bool lenient, Error *error) {
    for (int i = 0; i < tournament->schedule.players; i++) {
        Entrant *entrant = &tournament->entrants[i];
        if (!entrant->seat && !entrant->barred && !try_entrant(tournament, entrant, lenient, error))
            return false;
    }
    return true;
}
