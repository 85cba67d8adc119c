// df-pn always works where a proof or a disproof looks cheapest; the net gives the first estimates.
// Every proof has a carrier: the empty cells that its winner needs. A move outside the carrier of a
// refutation loses to the same refutation, so it need not be searched.
#include "solve/dfpn.h"

#include <math.h>

#include "nn/features.h"
#include "nn/net.h"
#include "solve/node.h"

static const float INFINITE_WORK = 1e30F;

// The 1 + epsilon trick: stay with a move until its proof number is this many times that of the
// next best, so that the search does not keep switching between the two.
static const float EPSILON_FACTOR = 1.5F;

// The disproof number of an open move that is not a choice yet.
static const float WAITING_WORK = 4;

// A node that has cost this many others is worth the main net's time.
enum { WORK_BEFORE_REVIEW = 24 };

typedef struct {
    Worker *worker;
    const SolverMemory *table;
    HSearch *hsearch;
    int64_t budget;
} Dfpn;

// The factor on a move's proof number, for being less likely than the first choice.
static float prior_penalty(const ProofEntry *entry, int cell) {
    return quick_exp(0.7F / 8 *
                     (float)(entry->surprises[cell] - entry->surprises[entry->choices[0].cell]));
}

// Fills the position in, and loads or evaluates its entry. Returns false if the node is new and the
// budget has run out.
static bool open_node(Dfpn *dfpn, DfpnNode *node, float chance) {
    fill_in(&node->filled, &node->graph, &node->inferior);
    int side = node->filled.side;
    ProofEntry *entry = &node->entry;
    *entry = (ProofEntry){.hash = graph_hash(&node->graph, side)};
    if (graph_is_won(&node->graph, side) || graph_is_won(&node->graph, !side)) {
        entry_decide(entry, graph_is_won(&node->graph, side) ? WON : LOST, 0);
        return true;
    }
    if (proof_load(dfpn->table, entry->hash, entry))
        return true;
    if (dfpn->budget <= 0 || !worker_step(dfpn->worker)) {
        dfpn->budget = 0;
        return false;
    }
    dfpn->budget--;
    node_evaluate(node, dfpn->hsearch, chance);
    proof_store(dfpn->table, entry);
    worker_check(dfpn->worker);
    return true;
}

// One winning move proves a win, so the proof number is the least of the moves'. A loss needs every
// move refuted, so the disproof number is their sum.
static ProofNumbers proof_numbers(const ProofEntry *entry) {
    ProofNumbers numbers = {INFINITE_WORK, WAITING_WORK * (float)entry->waiting};
    for (const Choice *choice = entry->choices; choice < entry->choices + entry->choice_count;
         choice++) {
        numbers.proof =
            fminf(numbers.proof, choice->numbers.proof * prior_penalty(entry, choice->cell));
        numbers.disproof += choice->numbers.disproof;
    }
    return numbers;
}

// Picks the move with the least proof number, avoiding those that other threads are in. Sets the
// thresholds at which its search must return, because another move would then be better.
static Choice *select_choice(ProofEntry *entry, ProofNumbers thresholds,
                             ProofNumbers *child_thresholds) {
    Choice *best = entry->choices;
    float least = INFINITY, second = INFINITY;
    for (Choice *choice = entry->choices; choice < entry->choices + entry->choice_count; choice++) {
        float cost = choice->numbers.proof * prior_penalty(entry, choice->cell) *
                     (float)(1 + 3 * choice->threads);
        second = fminf(second, fmaxf(cost, least));
        if (cost < least)
            least = cost, best = choice;
    }
    child_thresholds->disproof =
        fminf(thresholds.proof, EPSILON_FACTOR * second) / prior_penalty(entry, best->cell);
    child_thresholds->proof =
        thresholds.disproof - proof_numbers(entry).disproof + best->numbers.disproof;
    return best;
}

// Updates a node from the search of one of its moves. `child` is NULL if that was cut short.
static void back_up(DfpnNode *node, int cell, const DfpnNode *child) {
    ProofEntry *entry = &node->entry;
    for (Choice *choice = entry->choices; choice < entry->choices + entry->choice_count; choice++)
        if (choice->cell == cell) {
            choice->threads -= choice->threads > 0;
            if (child && child->entry.verdict == UNDECIDED) {
                ProofNumbers numbers = proof_numbers(&child->entry);
                choice->numbers = (ProofNumbers){numbers.disproof, numbers.proof};
            }
        }
    if (!child || child->entry.verdict == UNDECIDED || entry->verdict != UNDECIDED)
        return;
    Cells cells = winners_carrier(child);
    Set carrier = set_of_cells(&node->graph, &cells);
    if (child->entry.verdict == LOST) {
        entry->best = (uint8_t)cell;
        entry_decide(entry, WON, carrier | wide_bit(cell));
    } else if (entry->open & ~carrier) {
        entry->open &= carrier;
        entry->carrier |= carrier;
        node_refocus(node);
    }
}

// The net runs outside the table's lock, since other threads would wait for it.
static void review(const Dfpn *dfpn, DfpnNode *node) {
    PolicyValue evaluation;
    net_evaluate(MAIN_NET, &node->played, &evaluation);
    proof_begin_change(dfpn->table, &node->entry);
    if (node->entry.verdict == UNDECIDED && !node->entry.is_reviewed)
        node_review(node, &evaluation);
    proof_end_change(dfpn->table, &node->entry);
}

static bool is_within(const ProofEntry *entry, ProofNumbers thresholds) {
    ProofNumbers numbers = proof_numbers(entry);
    return numbers.proof < thresholds.proof && numbers.disproof < thresholds.disproof;
}

// Searches a node until it is decided, or one of its numbers reaches its threshold. A node that
// came from the table is searched at least once, so that rounding cannot cause an endless loop.
static void search_node(Dfpn *dfpn, DfpnNode *node, ProofNumbers thresholds, bool is_new) {
    ProofEntry *entry = &node->entry;
    for (bool owes_work = !is_new; entry->verdict == UNDECIDED && dfpn->budget > 0 &&
                                   (owes_work || is_within(entry, thresholds));
         owes_work = false) {
        if (entry->work >= WORK_BEFORE_REVIEW && !entry->is_reviewed)
            review(dfpn, node);
        ProofNumbers child_thresholds;
        proof_begin_change(dfpn->table, entry);
        Choice *choice = select_choice(entry, thresholds, &child_thresholds);
        int cell = choice->cell;
        choice->threads++;
        proof_end_change(dfpn->table, entry);

        int64_t budget = dfpn->budget;
        DfpnNode child;
        position_play(&child.played, &node->played, node->graph.cells[cell]);
        position_play(&child.filled, &node->filled, node->graph.cells[cell]);
        bool is_open = open_node(dfpn, &child, 1 - entry->chance);
        if (is_open)
            search_node(dfpn, &child, child_thresholds, dfpn->budget < budget);

        proof_begin_change(dfpn->table, entry);
        entry->work += (uint32_t)min64(budget - dfpn->budget, 1 << 20);
        back_up(node, cell, is_open ? &child : NULL);
        proof_end_change(dfpn->table, entry);
    }
}

static void write_result(const DfpnNode *node, SolverResult *solved) {
    const ProofEntry *entry = &node->entry;
    if (entry->verdict == UNDECIDED) {
        solved->count = cells_list(
            cells_of_set(&node->graph, entry->open & ~vulnerable_cells(node)), solved->open);
        return;
    }
    // The winner needs no more turns than it needs cells, nor more than the board has room for.
    int room = (cells_count(empty_cells(&node->played)) + (entry->verdict == WON)) / 2;
    int turns = max(min(cells_count(winners_carrier(node)), room), 1);
    solved->score = entry->verdict == WON ? win_in(2 * turns - 1) : loss_in(2 * turns);
    if (entry->verdict == WON && entry->carrier) {
        solved->move = node->graph.cells[entry->best];
    } else if (entry->verdict == WON) {
        // Filling in has won the game without a move, so any legal move wins.
        Cells captured = node->inferior.captured[node->filled.side];
        cells_list(cells_any(captured) ? captured : empty_cells(&node->played), solved->open);
        solved->move = solved->open[0];
    }
}

// A graph holds at most GRAPH_CELLS cells. The surplus, those of least use to the side that the net
// favours, become its opponent's stones. If the favourite wins even so, that is a proof. Returns
// the favourite.
static int give_away_surplus(Position *position, const PolicyValue *evaluation) {
    int favourite = position->side ^ (evaluation->chance < 0.5F), detours[MOVE_SPACE];
    measure_detours(position, favourite, detours);
    RatedMove cells[MAX_CELLS] = {0};
    for (int i = 0; i < evaluation->count; i++)
        cells[i] =
            (RatedMove){evaluation->moves[i], 16 * detours[evaluation->moves[i]] -
                                                  (int)(4 * quick_log(evaluation->priors[i]))};
    for (int i = 0; i < evaluation->count - GRAPH_CELLS; i++)
        place_stone(position, !favourite, pick_best(cells, i, evaluation->count));
    return favourite;
}

void dfpn_solve(Worker *worker, const SolverMemory *table, const Position *position, int64_t budget,
                SolverResult *solved) {
    // Only the first worker may look at the clock's settings, which `ponderhit` changes.
    const Search *search = worker->search;
    double deadline =
        worker->id == 0 ? search->limits.clock_from + search->limits.allowance.most : INFINITY;
    Dfpn dfpn = {worker, table, hsearch_new(deadline), budget};
    DfpnNode node = {.played = *position, .filled = *position};
    bool is_too_large = cells_count(empty_cells(position)) > GRAPH_CELLS;
    PolicyValue evaluation;
    net_evaluate(MAIN_NET, position, &evaluation); // cached, if MCTS has been here
    int favourite = is_too_large ? give_away_surplus(&node.filled, &evaluation) : 0;
    if (open_node(&dfpn, &node, evaluation.chance)) {
        search_node(&dfpn, &node, (ProofNumbers){INFINITE_WORK, INFINITE_WORK}, false);
        if (!is_too_large || node.entry.verdict == (favourite == position->side ? WON : LOST))
            write_result(&node, solved);
    }
    free(dfpn.hsearch);
    worker_check(worker); // the net has run, even if no node was counted
}
