// One position of a df-pn search: what is known of it, and which moves to try.
#pragma once

#include "solve/hsearch.h"
#include "solve/inferior.h"
#include "solve/proof_table.h"
#include "solve/templates.h"

// `filled` has stones on the dead and captured cells. The net is shown `played`, since it was not
// trained on filled positions.
typedef struct {
    Position played, filled;
    Cells scaffold; // the paths of the subgames that it lies in
    Graph graph;
    Inferior inferior;
    ProofEntry entry;
} DfpnNode;

// Finding these takes time, so it is done outside the table's lock.
typedef struct {
    EdgeConnections own, other; // the mover's and its opponent's
    EdgeLinks links;            // the opponent's full ones, if H-search ran
} NodeConnections;

void entry_decide(ProofEntry *entry, Verdict verdict, Set carrier);

// By templates, and then by H-search unless `hsearch` is NULL.
void node_find_connections(const DfpnNode *node, TemplateStore *templates, HSearch *hsearch,
                           NodeConnections *found);

// Decides the node by them, or else narrows its open moves and looks for a subgame.
void node_use_connections(DfpnNode *node, const NodeConnections *found);

// Gives a new node its first choices, by the quick net if there is more than one.
void node_choose_moves(DfpnNode *node);

// Refutes every move outside a carrier in which the opponent wins by moving first.
void entry_refute(ProofEntry *entry, Set carrier);

// Drops the choices that have been refuted, and takes up the likeliest open moves in their place.
// With none left, the node is lost.
void node_refocus(DfpnNode *node);

// Chooses the moves again, by a better net's evaluation. Those that stay keep their numbers.
void node_review(DfpnNode *node, const PolicyValue *evaluation);

// The cells where the opponent has a reply that would make the new stone dead.
Set vulnerable_cells(const DfpnNode *node);

// The carrier of a decided node, with the cells that its winner was given as captured.
Cells winners_carrier(const DfpnNode *node);

// Makes templates of a decided node.
void node_learn(const DfpnNode *node, TemplateStore *templates);
