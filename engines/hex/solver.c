#include "solver.h"

#include "engines/core/mcts/tree.h"
#include "nn/net.h"
#include "solve/dfpn.h"

// Threads come back to the root this often, to see what the others have found.
enum { NODES_PER_ROUND = 200, NODES_PER_GLANCE = 8 };

typedef struct {
    const SolverMemory *table;
    const Position *position;
    SolverResult solved;
} Question;

// A board that is too large for the prover may leave it nothing more to do.
static void work(Worker worker, void *shared) {
    Question *question = shared;
    SolverResult solved = {.move = NO_MOVE};
    for (int64_t before = -1;
         solved.score == UNPROVED && !worker.stopped && before < worker.search->nodes;) {
        before = worker.search->nodes;
        prove(&worker, question->table, question->position, NODES_PER_ROUND, &solved);
    }
    if (worker.id == 0)
        question->solved = solved;
}

static SolverResult ask(Search *search, const Position *position) {
    Question question = {&tree_claim(search)->table, position};
    search_in_parallel(search, work, &question);
    return question.solved;
}

// The score of a move for the side that makes it. Whoever may swap has a win one way or the other.
static int solve_move(Search *search, Move move) {
    Position child;
    position_play(&child, search->root, move);
    if (child.result != RESULT_NONE)
        return win_in(1);
    return may_swap(&child) ? loss_in(MAX_PLY) : score_delayed(-ask(search, &child).score, 1);
}

// The prover knows of neither the swap nor `searchmoves`, so these are solved move by move.
static SolverResult solve_each(Search *search) {
    SolverResult solved = {.score = loss_in(2), .move = NO_MOVE};
    bool swap_wins = may_swap(search->root) && search->moves[search->move_count - 1] == SWAP;
    if (swap_wins && search->move_count > cells_count(empty_cells(search->root))) {
        solved = ask(search, search->root);
        return solved.score < 0 ? (SolverResult){.score = win_in(MAX_PLY - 1), .move = SWAP}
                                : solved;
    }
    for (int i = 0; i < search->move_count && solved.score < 0; i++) {
        solved.score = solve_move(search, search->moves[i]);
        solved.move = solved.score > 0 ? search->moves[i] : NO_MOVE;
    }
    return solved;
}

// The score of a move by a very short proof, or UNPROVED.
static int glance_at(Worker *worker, const Position *child) {
    SolverResult solved = {.score = UNPROVED};
    if (child->result != RESULT_NONE)
        return win_in(1);
    prove(worker, &tree_claim(worker->search)->table, child, NODES_PER_GLANCE, &solved);
    return score_delayed(-solved.score, 1);
}

// Of the moves that keep a proved win, the tree search takes the first that it finds. One on a
// shortest path brings the end nearer, so those are tried too.
static void hasten(Search *search) {
    Worker worker = worker_for(search, 0);
    int side = search->root->side, missing = stones_missing(search->root, side);
    RatedMove best = {search->best, 0};
    for (int i = 0; i < search->move_count && !worker.stopped; i++) {
        Position child;
        position_play(&child, search->root, search->moves[i]);
        int score = stones_missing(&child, side) < missing ? glance_at(&worker, &child) : UNPROVED;
        if (score > best.rating)
            best = (RatedMove){search->moves[i], score};
    }
    if (best.move != search->best)
        search_announce(search, best.move, max(search->score, best.rating));
}

// In a lost game, the move whose refutation is the largest gives the opponent the most to get
// wrong.
static void resist(Search *search) {
    Worker worker = worker_for(search, 0);
    RatedMove best = {search->best, -SCORE_INFINITE};
    bring_to_front(search->moves, search->best);
    for (int i = 0; i < search->move_count && best.rating != UNPROVED; i++) {
        Position child;
        position_play(&child, search->root, search->moves[i]);
        int score = glance_at(&worker, &child);
        if (worker.stopped)
            break;
        if (score > best.rating && stones_missing(&child, child.side) != 1)
            best = (RatedMove){search->moves[i], score};
    }
    if (best.move != search->best)
        search_announce(search, best.move, search->score);
}

void play_search(Search *search) {
    mcts_search(search);
    if (is_decisive(search->score) && search->multipv == 1 && !awaits_swap(search->root))
        (search->score > 0 ? hasten : resist)(search);
}

// The move of a loss, or of a search cut short, is the net's.
static Move likeliest_move(const Search *search) {
    PolicyValue evaluation;
    float priors[MOVE_SPACE] = {0};
    net_evaluate(search->root, &evaluation);
    for (int i = 0; i < evaluation.count; i++)
        priors[evaluation.moves[i]] = evaluation.priors[i];
    Move best = search->moves[0];
    for (int i = 1; i < search->move_count; i++)
        best = priors[search->moves[i]] > priors[best] ? search->moves[i] : best;
    return best;
}

void solve_search(Search *search) {
    mcts_limit_nodes(search);
    bool is_plain =
        !awaits_swap(search->root) && search->move_count == cells_count(empty_cells(search->root));
    SolverResult solved = is_plain ? ask(search, search->root) : solve_each(search);
    search->best = solved.score > 0 ? solved.move : likeliest_move(search);
    if (solved.score != UNPROVED)
        search_announce(search, search->best, solved.score);
}
