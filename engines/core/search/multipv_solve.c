#include "engines/core/search/multipv_solve.h"

#include <string.h>

static void remove_candidate(Search *search, Move move) {
    bring_to_front(search->moves, move);
    search->move_count--;
    memmove(search->moves, search->moves + 1, (size_t)search->move_count * sizeof(Move));
}

// Adds to `lines` in silence, and leaves the search as it found it.
static int solve_other_moves(Search *search, void (*solver)(Search *search), RatedMove *lines) {
    Search before = *search;
    int count = 1, wanted = min(search->options.multipv, search->move_count);
    search->callbacks.report = NULL;
    search->limits.has_target = false;
    for (; count < wanted && !search_is_cut_short(search); count++) {
        remove_candidate(search, lines[count - 1].move);
        search->result = (SearchResult){NO_MOVE, NO_MOVE, .lines_proved = count};
        solver(search);
        if (!search->result.verdict[0])
            break;
        lines[count] = (RatedMove){search->result.best, search->result.score};
    }
    memcpy(search->moves, before.moves, sizeof before.moves);
    search->move_count = before.move_count;
    search->callbacks = before.callbacks;
    search->result = before.result;
    return count;
}

void multipv_solve(Search *search, void (*solver)(Search *search)) {
    solver(search);
    if (search->options.multipv == 1 || !search->result.verdict[0])
        return;
    RatedMove lines[MAX_MOVES] = {{search->result.best, search->result.score}};
    int count = solve_other_moves(search, solver, lines);
    for (int i = 0; i < count; i++) {
        pick_best(lines, i, count); // a later proof may have found a quicker win
        search_report(search, &(Report){.depth = 1,
                                        .rank = i + 1,
                                        .scored = true,
                                        .score = lines[i].rating,
                                        .pv = &lines[i].move,
                                        .pv_length = 1});
    }
    search->result.best = lines[0].move;
}
