#include "adapters/commands/solve/proof.h"

#include <stdlib.h>

#include "protocol/base/text.h"

static ProofNode *node_in(const Proof *proof, const KeyMap *map, const char *text) {
    int index = keymap_get(map, hash_text(0, text), -1);
    return index < 0 ? NULL : proof->nodes[index];
}

ProofNode *proof_find(const Proof *proof, const char *position) {
    return node_in(proof, &proof->by_position, position);
}

const char *proof_position_with_key(const Proof *proof, const char *key) {
    const ProofNode *node = node_in(proof, &proof->by_key, key);
    return node ? node->position : NULL;
}

ProofNode *proof_add(Proof *proof, const char *position, const char *key) {
    ProofNode *node = proof_find(proof, position);
    if (node)
        return node;
    node = allocate(1, sizeof *node);
    *node =
        (ProofNode){text_copy(position), .own = ANY_VALUE, .range = ANY_VALUE, .needed = ANY_VALUE};
    keymap_add(&proof->by_position, hash_text(0, position), (int)proof->count);
    if (key)
        keymap_add(&proof->by_key, hash_text(0, key), (int)proof->count);
    proof->nodes = array_grow(proof->nodes, proof->count, sizeof(ProofNode *));
    return proof->nodes[proof->count++] = node;
}

void node_add_edge(ProofNode *node, const char *move, ProofNode *child, bool again) {
    ARRAY_PUSH(node->edges, node->edge_count) = (Edge){text_copy(move), child, again};
    child->parents = array_grow(child->parents, child->parent_count, sizeof(ProofNode *));
    child->parents[child->parent_count++] = node;
}

const Edge *node_edge(const ProofNode *node, const char *move) {
    int index = names_find(NAMES_OF(node->edges, node->edge_count), move);
    return index < 0 ? NULL : &node->edges[index];
}

void node_prove(ProofNode *node, Range found, const char *move, const char *engine) {
    if (found.lower > node->own.lower || (found.lower == node->own.lower && !node->move)) {
        free(node->move);
        node->move = move ? text_copy(move) : NULL;
        node->lower_by = engine;
    }
    if (found.upper < node->own.upper)
        node->upper_by = engine;
    node->own = range_overlap(node->own, found);
    node->range = range_overlap(node->range, found);
}

const char *proof_count_job(Proof *proof, const char *engine, int64_t nodes) {
    size_t i = 0;
    while (i < proof->engine_count && !text_equal(proof->engines[i].name, engine))
        i++;
    if (i == proof->engine_count)
        ARRAY_PUSH(proof->engines, proof->engine_count) = (ProofEngine){text_copy(engine)};
    proof->engines[i].jobs++;
    proof->jobs++;
    proof->searched += nodes;
    return proof->engines[i].name;
}

void proof_charge(Proof *proof, ProofNode *node, double ms) {
    for (; node != proof->nodes[0]; node = node->parents[0])
        node->ms += ms;
    node->ms += ms;
}

// Returns whether the node's range has narrowed.
static bool back_up_bounds(ProofNode *node) {
    Range before = node->range;
    int upper = -WIN;
    for (size_t i = 0; i < node->edge_count; i++) {
        Range range = edge_range(&node->edges[i]);
        upper = max(upper, range.upper);
        if (range.lower > node->range.lower) {
            node->range.lower = range.lower;
            node->best = &node->edges[i];
        }
    }
    node->range.upper = min(node->range.upper, upper);
    return !range_is_within(before, node->range);
}

bool node_propagate(ProofNode *node, Error *error) {
    if (node->edge_count > 0)
        back_up_bounds(node);
    if (range_is_empty(node->range))
        return fail(error, "the results for '%s' contradict each other", node->position);
    for (size_t i = 0; i < node->parent_count; i++)
        if (back_up_bounds(node->parents[i]) && !node_propagate(node->parents[i], error))
            return false;
    return true;
}

const char *node_best_move(const ProofNode *node) {
    if (node->own.lower < node->range.lower)
        return node->best->move;
    return node->range.lower > -WIN ? node->move : NULL;
}

void proof_free(Proof *proof) {
    for (size_t i = 0; i < proof->count; i++) {
        ProofNode *node = proof->nodes[i];
        for (size_t j = 0; j < node->edge_count; j++)
            free(node->edges[j].move);
        free(node->edges);
        free(node->parents);
        free(node->position);
        free(node->move);
        free(node->verdict);
        free(node);
    }
    free(proof->nodes);
    for (size_t i = 0; i < proof->engine_count; i++)
        free(proof->engines[i].name);
    free(proof->engines);
    keymap_clear(&proof->by_position);
    keymap_clear(&proof->by_key);
}
