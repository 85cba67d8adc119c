// A short alpha-beta search that gives a solver its first guess.
#include <string.h>

#include "engines/core/search/search.h"

RatedMove alphabeta_guess(Search *search, int64_t nodes, int share) {
    Search quick;
    search_init(&quick, search->root, search->memory, search->random);
    memcpy(quick.moves, search->moves, sizeof quick.moves);
    quick.move_count = search->move_count;
    quick.limits.nodes =
        search->limits.nodes == NO_LIMIT ? nodes : min64(search->limits.nodes / share, nodes);
#ifndef SCORED_BY_MARGIN
    quick.options.full_width = true; // it must overlook no quick win
#endif
    quick.limits.allowance = search->limits.allowance;
    quick.limits.clock_from = search->limits.clock_from;
    // It has memory of its own, so that it spoils nothing that the solver has stored.
    Memory scratch = {0};
    Error error;
    quick.memory = memory_resize(&scratch, 1, &error) ? &scratch : must_exist(NULL);
    alphabeta_search(&quick);
    memory_release(&scratch);
    search->nodes += quick.nodes;
    return (RatedMove){quick.result.best, quick.result.score};
}
