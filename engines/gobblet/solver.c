// Depth-first proof-number search (Seo's PN*). A position's proof number estimates the work that
// is left to prove that the attacker wins: the least of its children's where the attacker moves,
// and their sum where the defender does. The search goes where that is least, and the net supplies
// the numbers of positions that have not been visited.
//
// Repetition cannot make a proof false. A move that repeats a position of the current line is put
// off, and never counts for the attacker. And a failure to win is never given as a result, since a
// draw by repetition may hold on one path only (the graph history interaction). So it proves wins
// and losses, and a draw is beyond it.
#include <math.h>

#include "engines/core/search/transposition.h"
#include "search_hooks.h"

enum { GUESS_NODES = 100000, GUESS_SHARE = 16 };

// Where the attacker has lost or drawn the number is infinite. Beyond this, a search gives up.
static const float HOPELESS = 1e30F;

// The 1 + epsilon trick: a child is searched until it is this many times as hard as the next best,
// so that the search does not keep switching between the two.
static const float OVERSHOOT = 1.7F;

// Each ply multiplies a number by this. Without it, a line of threats with one answer each would
// look easy however long it grew, and Gobblet has endless such lines.
static const float PLY_COST = 1.15F;

typedef struct {
    float number; // 0 once it is proved
    int plies;    // then, the most that the win takes
} Proof;

typedef struct {
    const Position *position;
    int ply, count;
    RatedMove moves[MAX_MOVES];
    Proof children[MAX_MOVES];
} ProofNode;

typedef struct {
    Worker worker;
    TranspositionTable tt;
    int attacker;
    int64_t expansions;
} Solver;

static Proof won_in(int plies) {
    return (Proof){0, plies};
}

static TTKey key_of(const Solver *solver, const Position *position) {
    TTKey key = hook_key(position);
    key.hash ^= scramble(position->side == solver->attacker);
    return key;
}

// An entry's score holds the plies of a proof, or else the bits of the proof number.
static bool probe_proof(const Solver *solver, TTKey key, Proof *proof) {
    TTEntry entry;
    if (!tt_probe(&solver->tt, key, &entry))
        return false;
    *proof = won_in(entry.score);
    if (!entry.proved)
        memcpy(&proof->number, &entry.score, sizeof entry.score);
    return true;
}

// The more work an entry took, the longer it is kept.
static void store_proof(const Solver *solver, TTKey key, Proof proof, int64_t work) {
    TTEntry entry = {.score = proof.plies,
                     .depth = (uint8_t)(4 * ilogbf((float)work + 1) + 8 * (proof.number == 0)),
                     .bound = BOUND_EXACT,
                     .proved = proof.number == 0};
    if (!entry.proved)
        memcpy(&entry.score, &proof.number, sizeof entry.score);
    tt_store(&solver->tt, key, entry);
}

// Returns true if the game is over, or the mover wins at once.
static bool is_decided(const Solver *solver, const Position *position, Proof *proof) {
    Result result = position_result(position);
    int plies = result == RESULT_NONE;
    if (result == RESULT_NONE && !can_win_at_once(position, position->side))
        return false;
    Result winner = result == RESULT_NONE ? win_for(position->side) : result;
    *proof = winner == win_for(solver->attacker) ? won_in(plies) : (Proof){INFINITY};
    return true;
}

// A proof grows exponentially as the attacker's log-odds of winning fall, and is larger where the
// defender is free to make any move. The factors here and below were chosen by timing proofs.
// They are capped, since the net may be wrong.
static float guess_number(const Solver *solver, const Position *position) {
    bool attacks = position->side == solver->attacker;
    float log_odds = (float)nnue_value(position).value / (attacks ? NNUE_UNIT : -NNUE_UNIT);
    float number = 1 + expf(fminf(3.5F - 1.6F * log_odds, 5.5F));
    return attacks || is_threatened(position) ? number : 4 * number;
}

// Shares out a position's number among its moves. The less the policy likes a move, the harder it
// is to win with, and the easier to win against.
static void guess_children(const Solver *solver, ProofNode *node, float number) {
    bool attacks = node->position->side == solver->attacker;
    nnue_rate_moves(node->position, node->moves, node->count);
    int top = INT32_MIN;
    for (int i = 0; i < node->count; i++)
        top = max(top, node->moves[i].rating);
    for (int i = 0; i < node->count; i++) {
        float shortfall = fminf((float)(top - node->moves[i].rating) / NNUE_UNIT, 6);
        node->children[i] = (Proof){attacks ? number * expf(0.7F * shortfall)
                                            : 1 + 0.2F * number * expf(-0.5F * shortfall)};
    }
}

// Replaces the guesses by what is known. The table's entries are all prefetched before any is read.
static void look_up_children(const Solver *solver, ProofNode *node) {
    TTKey keys[MAX_MOVES];
    for (int i = 0; i < node->count; i++) {
        Position child;
        position_play(&child, node->position, node->moves[i].move);
        keys[i] =
            is_decided(solver, &child, &node->children[i]) ? (TTKey){0} : key_of(solver, &child);
        tt_prefetch(&solver->tt, keys[i].hash);
    }
    for (int i = 0; i < node->count; i++)
        if (keys[i].hash)
            probe_proof(solver, keys[i], &node->children[i]);
}

// A node's number, the child to search next, and the number at which to leave that child.
typedef struct {
    Proof proof;
    int child;
    float threshold;
} Step;

// An OR node: one move must win. It takes the easiest, or the quickest that is proved.
static Step next_attack(const ProofNode *node, float threshold) {
    const Proof *children = node->children;
    int best = 0;
    float second = INFINITY;
    for (int i = 1; i < node->count; i++) {
        bool is_better = children[i].number < children[best].number ||
                         (children[i].number == 0 && children[i].plies < children[best].plies);
        second = fminf(second, children[is_better ? best : i].number);
        best = is_better ? i : best;
    }
    Proof proof = {children[best].number, children[best].plies + 1};
    return (Step){proof, best, fminf(threshold, second * OVERSHOOT)};
}

// An AND node: every move must lose. It takes the one with the largest proof number, or the
// slowest once all are proved. Helper threads prefer other moves, and so share out the work.
static Step next_defence(const ProofNode *node, float threshold, int thread) {
    const Proof *children = node->children;
    int best = 0;
    float sum = 0, hardest = 0;
    for (int i = 0; i < node->count; i++) {
        float number = children[i].number;
        sum += number;
        if (thread > 0)
            number *= (float)(1 << hash_pair(node->moves[i].move, (uint64_t)thread, 0) % 8);
        if (number > hardest || (sum == 0 && children[i].plies > children[best].plies))
            best = i;
        hardest = fmaxf(hardest, number);
    }
    // The child's threshold must be above its number in spite of rounding.
    return (Step){
        {sum, children[best].plies + 1}, best, (children[best].number + (threshold - sum)) * 1.01F};
}

static Step next_step(const Solver *solver, const ProofNode *node, float threshold) {
    return node->position->side == solver->attacker
               ? next_attack(node, threshold)
               : next_defence(node, threshold, solver->worker.id);
}

static Proof search_position(Solver *solver, const Position *position, int ply, float threshold);

// Searches until the node is proved, or its number reaches the threshold.
static Step search_children(Solver *solver, ProofNode *node, float threshold) {
    for (;;) {
        Step step = next_step(solver, node, threshold / PLY_COST * 1.001F); // in spite of rounding
        step.proof.number *= PLY_COST;
        if (step.proof.number == 0 || step.proof.number >= threshold || solver->worker.stopped)
            return step;
        Position child;
        position_play(&child, node->position, node->moves[step.child].move);
        node->children[step.child] = search_position(solver, &child, node->ply + 1, step.threshold);
    }
}

static Proof search_position(Solver *solver, const Position *position, int ply, float threshold) {
    if (!worker_step(&solver->worker) || ply >= MAX_PLY ||
        earlier_occurrences(position, (uint32_t)ply) > 0)
        return (Proof){threshold};
    TTKey key = key_of(solver, position);
    float guess = guess_number(solver, position);
    Proof proof = {guess};
    bool is_known = probe_proof(solver, key, &proof);
    int64_t before = solver->expansions;
    if (proof.number > 0 && proof.number < threshold) {
        ProofNode node;
        node.position = position;
        node.ply = ply;
        node.count = hook_moves(position, node.moves);
        solver->expansions++;
        guess_children(solver, &node, guess);
        look_up_children(solver, &node);
        proof = search_children(solver, &node, threshold).proof;
    } else if (is_known) {
        return proof;
    }
    if (!solver->worker.stopped)
        store_proof(solver, key, proof, solver->expansions - before);
    return proof;
}

// The root has only the search's candidates, and so is not stored.
static void open_root(const Solver *solver, ProofNode *root) {
    const Search *search = solver->worker.search;
    *root = (ProofNode){search->root, .count = search->move_count};
    for (int i = 0; i < root->count; i++)
        root->moves[i].move = search->moves[i];
    guess_children(solver, root, guess_number(solver, search->root));
    look_up_children(solver, root);
}

// Gives the verdict, or else the move that is being worked on, unless that is known to lose.
static void give_answer(Search *search, Step attack, Step defence, const ProofNode *defences) {
    bool attacks =
        attack.proof.number < defence.proof.number && defences->children[attack.child].number > 0;
    Step step = attacks ? attack : defence;
    search->result.best = search->moves[step.child];
    if (step.proof.number == 0)
        search_announce(search, search->result.best,
                        attacks ? win_in(step.proof.plies) : loss_in(step.proof.plies));
}

static int count_proved(const ProofNode *node) {
    int count = 0;
    for (int i = 0; i < node->count; i++)
        count += node->children[i].number == 0;
    return count;
}

// Either side may be the one that wins. Each round works on the proof that looks easier.
static void work(Worker worker, void *shared) {
    Search *search = worker.search;
    Solver solver = {worker, *(TranspositionTable *)shared};
    int mover = search->root->side;
    ProofNode roots[2];
    Step steps[2];
    for (int side = WHITE; side <= BLACK; side++) {
        solver.attacker = side;
        open_root(&solver, &roots[side]);
        steps[side] = next_step(&solver, &roots[side], 0);
    }
    for (;;) {
        int side = solver.attacker = steps[BLACK].proof.number < steps[WHITE].proof.number;
        float number = steps[side].proof.number;
        if (number == 0 || number >= HOPELESS || solver.worker.stopped)
            break;
        steps[side] = search_children(&solver, &roots[side], number * OVERSHOOT);
        if (worker.id == 0)
            search->progress.settled = count_proved(&roots[!mover]);
    }
    worker_check(&solver.worker);
    if (worker.id == 0)
        give_answer(search, steps[mover], steps[!mover], &roots[!mover]);
}

// The net may misjudge a quick win, and the proof numbers then put it off for a long time. So a
// short alpha-beta search of every move looks for one first.
void solver_search(Search *search) {
    RatedMove guess = alphabeta_guess(search, GUESS_NODES, GUESS_SHARE);
    if (is_decisive(guess.rating)) {
        search_announce(search, guess.move, guess.rating);
        return;
    }
    TranspositionTable tt = tt_for_solver(search->memory);
    search->progress = (SolverProgress){.counts_moves = true, .hashfull = tt_hashfull_of};
    search_in_parallel(search, work, &tt);
}
