// Plays by MCTS. Once that has proved the result, short df-pn searches choose among the moves.
#include "engines/core/mcts/mcts.h"
#include "engines/core/search/book.h"
#include "engines/core/search/multipv_solve.h"
#include "path/path.h"
#include "solve/dfpn.h"

enum { QUICK_PROOF_NODES = 8 };

// The score of a move by a very short proof, or UNPROVED.
static int quick_proof(Worker *worker, const Position *child) {
    SolverResult solved = {.score = UNPROVED};
    if (child->result != RESULT_NONE)
        return win_in(1);
    dfpn_solve(worker, &tree_claim(worker->search)->table, child, QUICK_PROOF_NODES, &solved);
    return score_delayed(-solved.score, 1);
}

// MCTS stops at the first winning move that it proves, which may make no progress. So look for a
// winning move that lies on a shortest path between the edges.
static void shorten_win(Search *search) {
    Worker worker = worker_for(search, 0);
    int side = search->root->side, missing = stones_missing(search->root, side);
    RatedMove best = {search->result.best, 0};
    for (int i = 0; i < search->move_count && !worker.stopped; i++) {
        Position child;
        position_play(&child, search->root, search->moves[i]);
        int score =
            stones_missing(&child, side) < missing ? quick_proof(&worker, &child) : UNPROVED;
        if (score > best.rating)
            best = (RatedMove){search->moves[i], score};
    }
    if (best.move != search->result.best)
        search_announce(search, best.move, best.rating);
}

// In a lost game, play the move whose refutation has the largest carrier: it gives the opponent the
// most chances to go wrong.
static void prolong_loss(Search *search) {
    Worker worker = worker_for(search, 0);
    RatedMove best = {search->result.best, -SCORE_INFINITE};
    bring_to_front(search->moves, search->result.best);
    for (int i = 0; i < search->move_count && best.rating != UNPROVED; i++) {
        Position child;
        position_play(&child, search->root, search->moves[i]);
        int score = quick_proof(&worker, &child);
        if (worker.stopped)
            break;
        if (score > best.rating && stones_missing(&child, child.side) != 1)
            best = (RatedMove){search->moves[i], score};
    }
    if (best.move != search->result.best)
        search_announce(search, best.move, search->result.score);
}

static void play_game(Search *search) {
    if (!rules.swap) // the book's proofs have none
        book_consult(search);
    mcts_search(search);
    if (is_decisive(search->result.score) && search->result.score != win_in(1) &&
        search->options.multipv == 1 && !awaits_swap(search->root))
        (search->result.score > 0 ? shorten_win : prolong_loss)(search);
}

void player_search(Search *search) {
    if (is_solo(search->root))
        lightest_path_search(search);
    else if (search->limits.solve)
        multipv_solve(search, solver_search);
    else
        play_game(search);
}
