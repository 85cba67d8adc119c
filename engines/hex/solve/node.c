#include "solve/node.h"

#include <math.h>

#include "nn/net.h"
#include "solve/learn.h"

// H-search is costly, so it is skipped for a mover with less of a chance than this.
static const float LEAST_OWN_CHANCE = 0.5F;

// A subgame can only prove a loss, so the mover's chance must be below this.
static const float SUBGAME_CHANCE = 0.5F;

// The main net's policy is flattened by this power.
static const float REVIEW_SHARPNESS = 0.6F;

void entry_decide(ProofEntry *entry, Verdict verdict, Set carrier) {
    entry->verdict = (uint8_t)verdict;
    entry->carrier = carrier;
}

// Stores a net's value and policy in the entry. A `sharpness` below 1 flattens the policy.
static void take_advice(DfpnNode *node, const PolicyValue *evaluation, float sharpness) {
    node->entry.chance = evaluation->chance;
    for (int i = 0, cell = 0; cell < node->graph.count; i++)
        if (evaluation->moves[i] == node->graph.cells[cell])
            node->entry.surprises[cell++] =
                (uint8_t)fminf(-8 * sharpness * quick_log(evaluation->priors[i]) + 0.5F, 255);
}

Set vulnerable_cells(const DfpnNode *node) {
    Set vulnerable = 0;
    for (int cell = node->graph.count - 1; cell >= 0; cell--)
        vulnerable = vulnerable << 1 | (node->inferior.killers[!node->filled.side][cell] != 0);
    return vulnerable;
}

// Only vulnerable moves are left, so the position is lost. The winner needs a killer for each.
static void prove_loss(DfpnNode *node) {
    ProofEntry *entry = &node->entry;
    Set carrier = entry->carrier ? entry->carrier : graph_all(&node->graph);
    FOR_EACH_WIDE_BIT (cell, entry->open) {
        Set killers = node->inferior.killers[!node->filled.side][cell];
        carrier |= killers & carrier ? 0 : killers & -killers;
    }
    entry_decide(entry, LOST, carrier);
}

static ProofNumbers initial_numbers(const ProofEntry *entry, int cell) {
    float chance = entry->chance * quick_exp(-0.25F / 8 * (float)entry->surprises[cell]);
    return (ProofNumbers){1 / (entry->chance + 0.001F), 1 / (1.001F - chance)};
}

void node_refocus(DfpnNode *node) {
    ProofEntry *entry = &node->entry;
    Set waiting = entry->open & ~vulnerable_cells(node);
    uint8_t kept = 0;
    for (int i = 0; i < entry->choice_count; i++)
        if (waiting & wide_bit(entry->choices[i].cell)) {
            waiting ^= wide_bit(entry->choices[i].cell);
            entry->choices[kept++] = entry->choices[i];
        }
    for (; waiting && kept < FOCUS; kept++) {
        int best = lowest_wide(waiting);
        FOR_EACH_WIDE_BIT (cell, waiting)
            best = entry->surprises[cell] < entry->surprises[best] ? cell : best;
        waiting ^= wide_bit(best);
        entry->choices[kept] = (Choice){initial_numbers(entry, best), (uint8_t)best};
    }
    entry->choice_count = kept;
    entry->waiting = (uint8_t)count_wide(waiting);
    if (kept == 0)
        prove_loss(node);
}

static void match_proofs(const DfpnNode *node, TemplateStore *templates, int side,
                         EdgeConnections *found) {
    EdgeLinks links;
    templates_match(templates, &node->filled, &node->graph, side, EDGE_TO_EDGE, &links);
    for (int i = 0; i < links.count; i++)
        edge_connections_add(found, links.each[i].carrier, links.each[i].key);
}

static void run_hsearch(const DfpnNode *node, TemplateStore *templates, HSearch *hsearch, int side,
                        EdgeConnections *found) {
    EdgeLinks links;
    templates_match(templates, &node->filled, &node->graph, side, EDGE_TO_GROUP, &links);
    hsearch_run(hsearch, &node->graph, side, side == node->filled.side, &links, found);
}

void node_find_connections(const DfpnNode *node, TemplateStore *templates, HSearch *hsearch,
                           NodeConnections *found) {
    EdgeConnections *own = &found->own, *other = &found->other;
    int side = node->filled.side;
    edge_connections_clear(own, graph_all(&node->graph));
    edge_connections_clear(other, node->entry.open & ~vulnerable_cells(node));
    found->links.count = 0;
    match_proofs(node, templates, side, own);
    match_proofs(node, templates, !side, other);
    if (!hsearch || edge_connections_any(own) || other->full || !other->must_play)
        return;
    if (node->entry.chance > LEAST_OWN_CHANCE)
        run_hsearch(node, templates, hsearch, side, own);
    if (!edge_connections_any(own)) {
        run_hsearch(node, templates, hsearch, !side, other);
        hsearch_list_links(hsearch, &found->links);
    }
}

void entry_refute(ProofEntry *entry, Set carrier) {
    if (entry->open & ~carrier) {
        entry->open &= carrier;
        entry->carrier |= carrier;
    }
}

// A small carrier refutes more of the parent's moves, so this is a greedy set cover: each time it
// takes the semi that leaves the fewest moves, and of those the one that adds the fewest cells.
static void narrow_must_play(ProofEntry *entry, const EdgeConnections *other, Set wanted) {
    for (Set before = 0; (entry->open & wanted) != before;) {
        before = entry->open & wanted;
        Set best = entry->open;
        int least = count_wide(before) * (GRAPH_CELLS + 1);
        for (const Set *semi = other->semis; semi < other->semis + other->semi_count; semi++) {
            int cost = count_wide(before & *semi) * (GRAPH_CELLS + 1) +
                       count_wide(*semi & ~entry->carrier);
            if (cost < least)
                least = cost, best = *semi;
        }
        entry_refute(entry, best);
    }
}

void node_use_connections(DfpnNode *node, const NodeConnections *found) {
    ProofEntry *entry = &node->entry;
    const EdgeConnections *own = &found->own;
    if (edge_connections_any(own)) {
        // With a full connection any move wins, and one in its carrier makes progress.
        entry->best = (uint8_t)(own->full ? lowest_wide(own->smallest) : own->key);
        entry_decide(entry, WON, own->smallest);
        return;
    }
    if (found->other.full) {
        entry_decide(entry, LOST, found->other.smallest);
        return;
    }
    narrow_must_play(entry, &found->other, ~vulnerable_cells(node));
    if (entry->subgame_state == NO_SUBGAME && entry->chance < SUBGAME_CHANCE && entry->carrier &&
        subgame_choose(&entry->subgame, &node->graph, !node->filled.side, &found->links,
                       entry->open))
        entry->subgame_state = SUBGAME_OPEN;
}

void node_choose_moves(DfpnNode *node) {
    if (count_wide(node->entry.open & ~vulnerable_cells(node)) > 1) {
        PolicyValue evaluation;
        net_evaluate(QUICK_NET, &node->played, &evaluation);
        take_advice(node, &evaluation, 1);
    }
    node_refocus(node);
}

void node_review(DfpnNode *node, const PolicyValue *evaluation) {
    ProofEntry *entry = &node->entry;
    const ProofEntry before = *entry;
    take_advice(node, evaluation, REVIEW_SHARPNESS);
    entry->is_reviewed = true;
    entry->choice_count = 0;
    node_refocus(node);
    for (int i = 0; i < entry->choice_count; i++)
        for (int j = 0; j < before.choice_count; j++)
            if (entry->choices[i].cell == before.choices[j].cell)
                entry->choices[i] = before.choices[j];
}

Cells winners_carrier(const DfpnNode *node) {
    int winner = node->filled.side ^ (node->entry.verdict == LOST);
    return cells_or(cells_of_set(&node->graph, node->entry.carrier),
                    node->inferior.captured[winner]);
}

// A win is learnt as it stands after the winning move.
void node_learn(const DfpnNode *node, TemplateStore *templates) {
    const ProofEntry *entry = &node->entry;
    int winner = node->filled.side ^ (entry->verdict == LOST);
    Set move = entry->verdict == WON ? wide_bit(entry->best) : 0;
    Proof proof = {winner,
                   node->filled.size,
                   cells_or(node->filled.stones[winner], cells_of_set(&node->graph, move)),
                   cells_of_set(&node->graph, entry->carrier & ~move),
                   node->scaffold,
                   entry->work};
    learn_from(templates, &proof);
}
