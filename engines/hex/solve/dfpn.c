// The search always works where a proof looks cheapest; the net supplies the first guesses. Every
// proof names the cells that its winner needs, so one refutation also refutes each move outside it.
#include "solve/dfpn.h"

#include <math.h>

#include "nn/net.h"
#include "solve/proof_table.h"

static const float ENDLESS = 1e30F;

// A move is kept up until it looks this many times dearer than the next, to save going to and fro.
static const float PERSISTENCE = 1.5F;

typedef struct {
    Worker *worker;
    const SolverMemory *table;
    Connector *connector;
    int64_t budget;
} Prover;

// The net is shown the position as it was played, since it has never seen a filled one.
typedef struct {
    Position played, filled;
    Graph graph;
    Inferior inferior;
    Proof proof;
} Node;

static void decide(Proof *proof, Verdict verdict, Set needs) {
    proof->verdict = (uint8_t)verdict;
    proof->needs = needs;
}

// Returns the likeliest move.
static uint8_t ask_net(Node *node) {
    PolicyValue evaluation;
    net_evaluate(&node->played, &evaluation);
    node->proof.chance = evaluation.chance;
    uint8_t best = 0, *doubts = node->proof.doubts;
    for (int i = 0, cell = 0; cell < node->graph.count; i++)
        if (evaluation.moves[i] == node->graph.cells[cell]) {
            doubts[cell] = (uint8_t)fminf(-8 * quick_log(evaluation.priors[i]) + 0.5F, 255);
            best = doubts[cell] < doubts[best] ? (uint8_t)cell : best;
            cell++;
        }
    return best;
}

// A vulnerable move is set aside at the end, and only then does the winner need its killer.
static Set vulnerable_cells(const Node *node) {
    Set vulnerable = 0;
    for (int cell = node->graph.count - 1; cell >= 0; cell--)
        vulnerable = vulnerable << 1 | (node->inferior.killers[!node->filled.side][cell] != 0);
    return vulnerable;
}

static void concede(Node *node) {
    Proof *proof = &node->proof;
    Set needs = proof->needs ? proof->needs : graph_all(&node->graph);
    FOR_EACH_WIDE_BIT (cell, proof->open) {
        Set killers = node->inferior.killers[!node->filled.side][cell];
        needs |= killers & needs ? 0 : killers & -killers;
    }
    decide(proof, LOST, needs);
}

// How many times dearer a move's proof must be taken to be than that of the likeliest choice.
static float handicap(const Proof *proof, int cell) {
    return quick_exp(0.7F / 8 *
                     (float)(proof->doubts[cell] - proof->doubts[proof->choices[0].cell]));
}

static Costs first_guess(const Proof *proof, int cell) {
    float chance = proof->chance * quick_exp(-0.25F / 8 * (float)proof->doubts[cell]);
    return (Costs){1 / (proof->chance + 0.02F), 1 / (1.02F - chance)};
}

// Drops the choices that have been refuted, and takes up the likeliest open moves in their place.
static void refocus(Node *node) {
    Proof *proof = &node->proof;
    Set waiting = proof->open & ~vulnerable_cells(node);
    uint8_t kept = 0;
    for (int i = 0; i < proof->choice_count; i++)
        if (waiting & wide_bit(proof->choices[i].cell)) {
            waiting ^= wide_bit(proof->choices[i].cell);
            proof->choices[kept++] = proof->choices[i];
        }
    for (; waiting && kept < FOCUS; kept++) {
        int best = lowest_wide(waiting);
        FOR_EACH_WIDE_BIT (cell, waiting)
            best = proof->doubts[cell] < proof->doubts[best] ? cell : best;
        waiting ^= wide_bit(best);
        proof->choices[kept] = (Choice){first_guess(proof, best), (uint8_t)best};
    }
    proof->choice_count = kept;
    proof->waiting = (uint8_t)count_wide(waiting);
    if (kept == 0)
        concede(node);
}

// Connections cost more than the net, so a side to which it gives little hope is not examined.
static void examine(Prover *prover, Node *node) {
    Proof *proof = &node->proof;
    int side = node->filled.side;
    proof->best = ask_net(node);
    proof->open = graph_all(&node->graph);
    if (proof->chance > 0.1F) {
        Links own = find_links(prover->connector, &node->graph, side, true);
        if (own.full || own.half) {
            proof->best = own.full ? proof->best : (uint8_t)own.key;
            decide(proof, WON, own.smallest);
            return;
        }
    }
    if (proof->chance < 0.7F) {
        Links other = find_links(prover->connector, &node->graph, !side, false);
        if (other.full) {
            decide(proof, LOST, other.smallest);
            return;
        }
        proof->open = other.must_play;
        proof->needs = other.reasons;
    }
    refocus(node);
}

// Fills the position in, and finds what is known about it. Returns false if that is nothing, and
// the budget has run out.
static bool open_node(Prover *prover, Node *node) {
    fill_in(&node->filled, &node->graph, &node->inferior);
    int side = node->filled.side;
    Proof *proof = &node->proof;
    *proof = (Proof){.hash = graph_hash(&node->graph, side)};
    if (graph_is_won(&node->graph, side) || graph_is_won(&node->graph, !side)) {
        decide(proof, graph_is_won(&node->graph, side) ? WON : LOST, 0);
        return true;
    }
    if (proof_load(prover->table, proof->hash, proof))
        return true;
    if (prover->budget <= 0 || !worker_step(prover->worker)) {
        prover->budget = 0;
        return false;
    }
    prover->budget--;
    examine(prover, node);
    proof_store(prover->table, proof);
    worker_check(prover->worker);
    return true;
}

// The cells that the winner of a decided node needs, those that it was given as captured included.
static Cells winners_cells(const Node *node) {
    int winner = node->filled.side ^ (node->proof.verdict == LOST);
    return cells_or(cells_of_set(&node->graph, node->proof.needs), node->inferior.captured[winner]);
}

static Costs costs_of(const Proof *proof) {
    Costs costs = {ENDLESS, (float)proof->waiting};
    for (const Choice *choice = proof->choices; choice < proof->choices + proof->choice_count;
         choice++) {
        costs.win = fminf(costs.win, choice->costs.win * handicap(proof, choice->cell));
        costs.lose += choice->costs.lose;
    }
    return costs;
}

// Picks the move that looks cheapest to win with, and the limits at which another would.
static Choice *choose(Proof *proof, Costs limits, Costs *child_limits) {
    Choice *best = proof->choices;
    float least = INFINITY, second = INFINITY;
    for (Choice *choice = proof->choices; choice < proof->choices + proof->choice_count; choice++) {
        float cost =
            choice->costs.win * handicap(proof, choice->cell) * (float)(1 + 3 * choice->threads);
        second = fminf(second, fmaxf(cost, least));
        if (cost < least)
            least = cost, best = choice;
    }
    child_limits->lose = fminf(limits.win, PERSISTENCE * second) / handicap(proof, best->cell);
    child_limits->win = limits.lose - costs_of(proof).lose + best->costs.lose;
    return best;
}

// Takes in what the search of a move found. `child` is NULL if it was cut short.
static void learn(Node *node, int cell, const Node *child) {
    Proof *proof = &node->proof;
    for (Choice *choice = proof->choices; choice < proof->choices + proof->choice_count; choice++)
        if (choice->cell == cell) {
            choice->threads -= choice->threads > 0;
            if (child && child->proof.verdict == UNDECIDED) {
                Costs costs = costs_of(&child->proof);
                choice->costs = (Costs){costs.lose, costs.win};
            }
        }
    if (!child || child->proof.verdict == UNDECIDED || proof->verdict != UNDECIDED)
        return;
    Cells cells = winners_cells(child);
    Set needs = set_of_cells(&node->graph, &cells);
    if (child->proof.verdict == LOST) {
        proof->best = (uint8_t)cell;
        decide(proof, WON, needs | wide_bit(cell));
    } else if (proof->open & ~needs) {
        proof->open &= needs;
        proof->needs |= needs;
        refocus(node);
    }
}

static bool is_within(const Proof *proof, Costs limits) {
    Costs costs = costs_of(proof);
    return costs.win < limits.win && costs.lose < limits.lose;
}

// Works on a node until it is decided, or one of its costs reaches its limit. A node that was known
// already is worked on at least once, so that rounding cannot make the search go round in circles.
static void work_on(Prover *prover, Node *node, Costs limits, bool is_new) {
    Proof *proof = &node->proof;
    for (bool owes_work = !is_new; proof->verdict == UNDECIDED && prover->budget > 0 &&
                                   (owes_work || is_within(proof, limits));
         owes_work = false) {
        Costs child_limits;
        proof_begin_change(prover->table, proof);
        Choice *choice = choose(proof, limits, &child_limits);
        int cell = choice->cell;
        choice->threads++;
        proof_end_change(prover->table, proof);

        int64_t budget = prover->budget;
        Node child;
        position_play(&child.played, &node->played, node->graph.cells[cell]);
        position_play(&child.filled, &node->filled, node->graph.cells[cell]);
        bool is_open = open_node(prover, &child);
        if (is_open)
            work_on(prover, &child, child_limits, prover->budget < budget);

        proof_begin_change(prover->table, proof);
        proof->work += (uint32_t)min64(budget - prover->budget, 1 << 20);
        learn(node, cell, is_open ? &child : NULL);
        proof_end_change(prover->table, proof);
    }
}

// A win that needs no particular move is kept by any.
static void describe(const Node *node, SolverResult *solved) {
    const Proof *proof = &node->proof;
    if (proof->verdict == UNDECIDED) {
        solved->count = cells_list(
            cells_of_set(&node->graph, proof->open & ~vulnerable_cells(node)), solved->open);
        return;
    }
    // The winner needs no more turns than it needs cells, nor more than the board has room for.
    int room = (cells_count(empty_cells(&node->played)) + (proof->verdict == WON)) / 2;
    int turns = clamp(min(cells_count(winners_cells(node)), room), 1, MAX_PLY / 2 - 1);
    solved->score = proof->verdict == WON ? win_in(2 * turns - 1) : loss_in(2 * turns);
    if (proof->verdict == WON && proof->needs) {
        solved->move = node->graph.cells[proof->best];
    } else if (proof->verdict == WON) {
        Cells captured = node->inferior.captured[node->filled.side];
        cells_list(cells_any(captured) ? captured : empty_cells(&node->played), solved->open);
        solved->move = solved->open[0];
    }
}

// A graph holds only so many cells. The rest, those of least use to the favourite, go to the other
// side; if the favourite wins even so, that is a proof. Returns the favourite.
static int give_away_surplus(Position *position) {
    PolicyValue evaluation;
    net_evaluate(position, &evaluation);
    int favourite = position->side ^ (evaluation.chance < 0.5F), detours[MOVE_SPACE];
    measure_detours(position, favourite, detours);
    RatedMove cells[MAX_CELLS] = {0};
    for (int i = 0; i < evaluation.count; i++)
        cells[i] = (RatedMove){evaluation.moves[i], 16 * detours[evaluation.moves[i]] -
                                                        (int)(4 * quick_log(evaluation.priors[i]))};
    for (int i = 0; i < evaluation.count - GRAPH_CELLS; i++)
        place_stone(position, !favourite, pick_best(cells, i, evaluation.count));
    return favourite;
}

void prove(Worker *worker, const SolverMemory *table, const Position *position, int64_t budget,
           SolverResult *solved) {
    Prover prover = {worker, table, connector_new(), budget};
    Node node = {.played = *position, .filled = *position};
    bool is_too_large = cells_count(empty_cells(position)) > GRAPH_CELLS;
    int favourite = is_too_large ? give_away_surplus(&node.filled) : 0;
    if (open_node(&prover, &node)) {
        work_on(&prover, &node, (Costs){ENDLESS, ENDLESS}, false);
        if (!is_too_large || node.proof.verdict == (favourite == position->side ? WON : LOST))
            describe(&node, solved);
    }
    free(prover.connector);
}
