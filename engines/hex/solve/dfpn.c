// df-pn always works where a proof or a disproof looks cheapest; the net gives the first estimates.
// Every proof has a carrier: the empty cells that its winner needs. A move outside the carrier of a
// refutation loses to the same refutation, so it need not be searched.
#include "solve/dfpn.h"

#include <math.h>

#include "nn/features.h"
#include "nn/net.h"
#include "solve/node.h"
#include "solve/select.h"

// A node that has cost this many others is worth the main net's time.
enum { WORK_BEFORE_REVIEW = 12 };

// H-search runs again, with the templates learnt since, when the work is this much over double.
enum { WORK_BEFORE_HSEARCH = 16 };

typedef struct {
    Worker *worker;
    SolverMemory table;
    TemplateStore *templates;
    HSearch *hsearch;
    NodeConnections found;
    int64_t budget;
} Dfpn;

static void evaluate_node(Dfpn *dfpn, DfpnNode *node, float chance) {
    ProofEntry *entry = &node->entry;
    entry->chance = chance;
    entry->open = graph_all(&node->graph);
    node_find_connections(node, dfpn->templates, dfpn->hsearch, &dfpn->found);
    node_use_connections(node, &dfpn->found);
    if (entry->verdict == UNDECIDED)
        node_choose_moves(node);
    if (entry->verdict != UNDECIDED)
        node_learn(node, dfpn->templates);
}

// Fills the position in, and loads or evaluates its entry. `chance` is a first guess at the
// mover's. Returns false if the node is new and the budget has run out.
static bool open_node(Dfpn *dfpn, DfpnNode *node, float chance) {
    fill_in(&node->filled, &node->graph, &node->inferior);
    int side = node->filled.side;
    ProofEntry *entry = &node->entry;
    if (graph_is_won(&node->graph, side) || graph_is_won(&node->graph, !side)) {
        *entry = (ProofEntry){.verdict = graph_is_won(&node->graph, side) ? WON : LOST};
        return true;
    }
    *entry = (ProofEntry){.hash = graph_hash(&node->graph, side)};
    if (proof_load(&dfpn->table, entry->hash, entry))
        return true;
    if (dfpn->budget <= 0 || !worker_step(dfpn->worker)) {
        dfpn->budget = 0;
        return false;
    }
    dfpn->budget--;
    evaluate_node(dfpn, node, chance);
    proof_store(&dfpn->table, entry);
    worker_check(dfpn->worker);
    return true;
}

static bool open_child(Dfpn *dfpn, DfpnNode *child, const DfpnNode *node, const Descent *descent) {
    const Graph *graph = &node->graph;
    if (descent->cell != INTO_SUBGAME) {
        position_play(&child->played, &node->played, graph->cells[descent->cell]);
        position_play(&child->filled, &node->filled, graph->cells[descent->cell]);
        child->scaffold = node->scaffold;
        return open_node(dfpn, child, 1 - node->entry.chance);
    }
    child->played = node->played;
    child->filled = node->filled;
    subgame_play(&descent->subgame, graph, !node->filled.side, &child->played);
    subgame_play(&descent->subgame, graph, !node->filled.side, &child->filled);
    child->scaffold = cells_or(node->scaffold, cells_of_set(graph, descent->subgame.path));
    return open_node(dfpn, child, node->entry.chance);
}

static Set carrier_in_parent(const DfpnNode *child, const DfpnNode *parent) {
    Cells cells = winners_carrier(child);
    return set_of_cells(&parent->graph, &cells);
}

// Updates a node from the search of one of its moves. `child` is NULL if that was cut short.
static void back_up_move(DfpnNode *node, int cell, const DfpnNode *child) {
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
    if (child->entry.verdict == LOST) {
        entry->best = (uint8_t)cell;
        entry_decide(entry, WON, carrier_in_parent(child, node) | wide_bit(cell));
    } else {
        entry_refute(entry, carrier_in_parent(child, node));
        node_refocus(node);
    }
}

static void back_up_subgame(DfpnNode *node, const Subgame *subgame, const DfpnNode *child) {
    ProofEntry *entry = &node->entry;
    if (!child || entry->verdict != UNDECIDED)
        return;
    if (child->entry.verdict == LOST)
        entry_decide(entry, LOST, carrier_in_parent(child, node) | subgame->link);
    else if (child->entry.verdict == WON)
        entry->subgame_state = SUBGAME_FAILED;
    else
        entry->subgame_numbers = proof_numbers(&child->entry);
}

// The net runs outside the table's lock, since other threads would wait for it.
static void review(const Dfpn *dfpn, DfpnNode *node) {
    PolicyValue evaluation;
    net_evaluate(MAIN_NET, &node->played, &evaluation);
    proof_begin_change(&dfpn->table, &node->entry);
    if (node->entry.verdict == UNDECIDED && !node->entry.is_reviewed)
        node_review(node, &evaluation);
    proof_end_change(&dfpn->table, &node->entry);
}

// What has been learnt since the node was evaluated may refute more of its moves.
static void recall(Dfpn *dfpn, DfpnNode *node) {
    ProofEntry *entry = &node->entry;
    bool is_due = entry->work / 2 >= entry->work_at_hsearch + WORK_BEFORE_HSEARCH / 2;
    node_find_connections(node, dfpn->templates, is_due ? dfpn->hsearch : NULL, &dfpn->found);
    proof_begin_change(&dfpn->table, entry);
    if (is_due)
        entry->work_at_hsearch = entry->work;
    if (entry->verdict == UNDECIDED)
        node_use_connections(node, &dfpn->found);
    if (entry->verdict == UNDECIDED)
        node_refocus(node);
    proof_end_change(&dfpn->table, entry);
}

static bool is_within(const ProofEntry *entry, ProofNumbers thresholds) {
    ProofNumbers numbers = proof_numbers(entry);
    return numbers.proof < thresholds.proof && numbers.disproof < thresholds.disproof;
}

static void search_node(Dfpn *dfpn, DfpnNode *node, ProofNumbers thresholds, bool is_new);

static void search_child(Dfpn *dfpn, DfpnNode *node, ProofNumbers thresholds) {
    ProofEntry *entry = &node->entry;
    proof_begin_change(&dfpn->table, entry);
    Descent descent =
        entry->verdict == UNDECIDED ? select_descent(entry, thresholds) : (Descent){0};
    proof_end_change(&dfpn->table, entry);
    if (entry->verdict != UNDECIDED)
        return;

    int64_t budget = dfpn->budget;
    DfpnNode child;
    bool is_open = open_child(dfpn, &child, node, &descent);
    if (is_open)
        search_node(dfpn, &child, descent.thresholds, dfpn->budget < budget);

    proof_begin_change(&dfpn->table, entry);
    entry->work = (uint32_t)min64(entry->work + budget - dfpn->budget, INT32_MAX);
    if (descent.cell == INTO_SUBGAME)
        back_up_subgame(node, &descent.subgame, is_open ? &child : NULL);
    else
        back_up_move(node, descent.cell, is_open ? &child : NULL);
    proof_end_change(&dfpn->table, entry);
}

// Searches a node until it is decided, or one of its numbers reaches its threshold. A node that
// came from the table is searched at least once, so that rounding cannot cause an endless loop.
static void search_node(Dfpn *dfpn, DfpnNode *node, ProofNumbers thresholds, bool is_new) {
    ProofEntry *entry = &node->entry;
    if (entry->verdict != UNDECIDED)
        return;
    for (bool is_first = true; entry->verdict == UNDECIDED && dfpn->budget > 0 &&
                               ((is_first && !is_new) || is_within(entry, thresholds));
         is_first = false) {
        if (entry->work >= WORK_BEFORE_REVIEW && !entry->is_reviewed)
            review(dfpn, node);
        if (!is_first || !is_new)
            recall(dfpn, node);
        search_child(dfpn, node, thresholds);
    }
    if (entry->verdict != UNDECIDED)
        node_learn(node, dfpn->templates);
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
    Dfpn dfpn = {worker,
                 {table->base, table->size - templates_share(table)},
                 templates_in(table, position->size),
                 hsearch_new(deadline),
                 .budget = budget};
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
