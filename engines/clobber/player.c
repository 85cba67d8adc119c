// Plays from the book, or by MCTS. In a proved loss it picks the move that is hardest to answer.
#include "engines/core/mcts/mcts.h"
#include "engines/core/search/book.h"
#include "engines/core/search/multipv_solve.h"
#include "sum_search.h"

// The share of the opponent's replies that still win. An unsolved reply counts half. Ties go to the
// move with more replies.
static float ease_of_answer(Worker *worker, const SolverMemory *table, const Position *position,
                            int64_t budget) {
    Move replies[MAX_MOVES];
    int count = position_moves(position, replies);
    float winning = 0;
    for (int i = 0; i < count; i++) {
        Position child;
        position_play(&child, position, replies[i]);
        Sum sum = sum_of(&child);
        Verdict verdict = sum_solve(&(SumSearch){worker, table, budget}, &sum);
        winning += verdict == LOST ? 1 : verdict == UNDECIDED ? 0.5F : 0;
    }
    return winning / (float)count + 0.1F / (float)count;
}

// Finds the move that is hardest to answer, with ever larger budgets for as long as there is time.
static void prolong_loss(Search *search) {
    Worker worker = worker_for(search, 0);
    const SolverMemory *table = &tree_claim(search)->table;
    for (int64_t budget = 64, before = -1; before < search->nodes && !search_has_used(search, 0.7);
         budget *= 4) {
        before = search->nodes;
        Move hardest = search->result.best;
        float least = 2;
        for (int i = 0; i < search->move_count; i++) {
            Position child;
            position_play(&child, search->root, search->moves[i]);
            float ease = ease_of_answer(&worker, table, &child, budget);
            if (ease < least)
                least = ease, hardest = search->moves[i];
        }
        worker_check(&worker);
        if (worker.stopped)
            break;
        search->result.best = hardest;
    }
}

static void play_game(Search *search) {
    mcts_search(search);
    Move best = search->result.best;
    if (search->result.score <= -SCORE_DECISIVE && search->options.multipv == 1 &&
        search->move_count > 1)
        prolong_loss(search);
    if (search->result.best != best)
        search_announce(search, search->result.best, search->result.score);
}

static void solve(Search *search) {
    multipv_solve(search, solver_search);
}

void player_search(Search *search) {
    book_consult(search);
    tablebase_search(search, search->limits.solve ? solve : play_game);
}
