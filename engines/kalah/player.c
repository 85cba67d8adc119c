// Plays from the book, or by alpha-beta with the tablebase. `go solve` goes to the solver if it
// can.
#include <math.h>

#include "engines/core/search/book.h"
#include "engines/core/search/multipv_solve.h"
#include "tablebase/tablebase.h"

static void mention_build_once(Search *search) {
    static bool mentioned;
    if (!mentioned && !tablebase.slices[2].file.data && tablebase_next_cost(search) > 0) {
        search_note(search, "no endgame tables: the command `build` makes them, for stronger play");
        mentioned = true;
    }
}

// The solver needs a board that can be packed, and a game that is played to its last stone. It
// has no depth to limit.
static bool solver_applies(const Search *search) {
    return can_pack(search->root) && !rules.majority && search->limits.depth == NO_LIMIT;
}

static void play_or_solve(Search *search) {
    if (search->limits.solve && solver_applies(search)) {
        multipv_solve(search, solver_search);
        return;
    }
    if (isfinite(search->limits.allowance.most))
        mention_build_once(search);
    alphabeta_search(search);
}

void player_search(Search *search) {
    if (rules.capture == CAPTURE_STANDARD)
        book_consult(search);
    tablebase_search(search, play_or_solve);
}
