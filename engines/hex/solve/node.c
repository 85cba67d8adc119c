#include "solve/node.h"

#include <math.h>

#include "nn/net.h"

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

// H-search is costly, so it is skipped for a side that has little hope.
static void find_connections(DfpnNode *node, HSearch *hsearch) {
    ProofEntry *entry = &node->entry;
    int side = node->filled.side;
    entry->open = graph_all(&node->graph);
    if (entry->chance > 0.1F) {
        EdgeConnections own = hsearch_run(hsearch, &node->graph, side, true);
        if (own.full || own.semi) {
            // With a full connection any move wins, and one in its carrier makes progress.
            entry->best = (uint8_t)(!own.full      ? own.key
                                    : own.smallest ? lowest_wide(own.smallest)
                                                   : 0);
            entry_decide(entry, WON, own.smallest);
            return;
        }
    }
    if (entry->chance < 0.85F) {
        EdgeConnections other = hsearch_run(hsearch, &node->graph, !side, false);
        entry->open = other.must_play;
        entry->carrier = other.carriers;
        if (other.full)
            entry_decide(entry, LOST, other.smallest);
    }
}

void node_evaluate(DfpnNode *node, HSearch *hsearch, float chance) {
    ProofEntry *entry = &node->entry;
    entry->chance = chance;
    find_connections(node, hsearch);
    if (entry->verdict != UNDECIDED)
        return;
    if (count_wide(entry->open & ~vulnerable_cells(node)) > 1) {
        PolicyValue evaluation;
        net_evaluate(QUICK_NET, &node->played, &evaluation);
        take_advice(node, &evaluation, 1);
    }
    node_refocus(node);
}

void node_review(DfpnNode *node, const PolicyValue *evaluation) {
    ProofEntry *entry = &node->entry;
    const ProofEntry before = *entry;
    take_advice(node, evaluation, 0.6F);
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
