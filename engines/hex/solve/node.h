// One position of a df-pn search: what the nets and H-search say of it, and which moves to try.
#pragma once

#include "solve/proof_table.h"

// `filled` has stones on the dead and captured cells. The net is shown `played`, since it was not
// trained on filled positions.
typedef struct {
    Position played, filled;
    Graph graph;
    Inferior inferior;
    ProofEntry entry;
} DfpnNode;

void entry_decide(ProofEntry *entry, Verdict verdict, Set carrier);

// Fills in the entry of a new node: by H-search, and then by the quick net if that leaves a choice.
// `chance` is a first guess at the mover's.
void node_evaluate(DfpnNode *node, HSearch *hsearch, float chance);

// Drops the choices that have been refuted, and takes up the likeliest open moves in their place.
void node_refocus(DfpnNode *node);

// Chooses the moves again, by a better net's evaluation. Those that stay keep their numbers.
void node_review(DfpnNode *node, const PolicyValue *evaluation);

// The cells where the opponent has a reply that would make the new stone dead.
Set vulnerable_cells(const DfpnNode *node);

// The carrier of a decided node, with the cells that its winner was given as captured.
Cells winners_carrier(const DfpnNode *node);
