// The tree's memory: allocating nodes, and garbage collection.
#include "engines/core/mcts/tree.h"

#include "engines/core/mcts/fast_math.h"

Tree *tree_claim(Search *search) {
    char *memory = memory_claim(search->memory, "tree");
    size_t header = (sizeof(Tree) + 63) / 64 * 64, half = search->memory->size / 2;
    Tree *tree = (Tree *)memory;
    tree->nodes = (TreeNode *)(memory + header);
    tree->capacity = (uint32_t)min64((int64_t)((half - header) / sizeof(TreeNode)), INT32_MAX / 2);
    tree->table = (SolverMemory){memory + half, half};
    return tree;
}

// Slides the subtree of `root` to the start of the array, and cuts off the children of nodes with
// too few visits. Links point only forwards, so one pass is enough: a node that is kept leaves its
// new index in the `referrer` of its child and its sibling, which mend the link when they move.
static void compact(Tree *tree, uint32_t root, uint32_t least_visits) {
    TreeNode *nodes = tree->nodes;
    uint32_t kept = 0, used = (uint32_t)min64(tree->used, tree->capacity);
    nodes[root].sibling = 0;
    for (uint32_t i = root; i < used; i++) {
        uint32_t referrer = nodes[i].referrer;
        if (i != root && !referrer)
            continue;
        TreeNode *node = memmove(&nodes[kept], &nodes[i], sizeof *node);
        node->referrer = 0;
        if (referrer)
            STORE(*(referrer & 1 ? &nodes[(referrer - 1) / 2].child
                                 : &nodes[referrer / 2 - 1].sibling),
                  kept);
        if (i != root && LOAD(node->visits) < least_visits)
            STORE(node->child, 0);
        if (LOAD(node->child))
            nodes[LOAD(node->child)].referrer = 2 * kept + 1;
        if (LOAD(node->sibling))
            nodes[LOAD(node->sibling)].referrer = 2 * kept + 2;
        kept++;
    }
    tree->used = kept;
}

// The most visited node with that key, among those up to `plies` below this one.
static const TreeNode *find_below(const Tree *tree, const TreeNode *node, const Position *position,
                                  uint64_t key, int plies) {
    const TreeNode *best = NULL;
    FOR_EACH_CHILD (child, tree, node) {
        if (plies == 0 || !LOAD(child->child))
            continue;
        Position next;
        position_play(&next, position, child->move);
        const TreeNode *found =
            position_key(&next) == key ? child : find_below(tree, child, &next, key, plies - 1);
        if (found && (!best || found->visits > best->visits))
            best = found;
    }
    return best;
}

bool tree_has_time_to_compact(const Tree *tree, const Search *search) {
    enum { NODES_PER_MS = 20000 }; // on a slow machine
    return now_ms() - search->limits.clock_from + (double)tree->used / NODES_PER_MS <
           search->limits.allowance.most;
}

void tree_move_root(Tree *tree, const Search *search) {
    const Position *position = search->root;
    bool may_keep = tree->used && tree_has_time_to_compact(tree, search);
    uint64_t key = position_key(position);
    const TreeNode *below =
        may_keep ? find_below(tree, tree->nodes, &tree->position, key, 2) : NULL;
    if (below) {
        compact(tree, (uint32_t)(below - tree->nodes), 0);
    } else if (!may_keep || position_key(&tree->position) != key) {
        tree->nodes[0] = (TreeNode){0};
        tree->used = 1;
    }
    if (tree_is_full(tree))
        tree_prune(tree);
    tree->position = *position;
    tree->seldepth = 0;
}

void tree_prune(Tree *tree) {
    for (uint32_t least_visits = 8; tree->used > tree->capacity / 2; least_visits *= 4)
        compact(tree, 0, least_visits);
}

// Takes the likeliest move out of the policy, as a new node.
static TreeNode take_likeliest(PolicyValue *evaluation) {
    int best = index_of_most(evaluation->priors, evaluation->count);
    float most = evaluation->priors[best];
    TreeNode node = {.move = evaluation->moves[best], .prior = most > 1e-9F ? most : 1e-9F};
    evaluation->moves[best] = evaluation->moves[--evaluation->count];
    evaluation->priors[best] = evaluation->priors[evaluation->count];
    return node;
}

// Drops the moves that have nodes already, and returns the link at the end of their list.
static Link *drop_present(const Tree *tree, TreeNode *node, PolicyValue *evaluation) {
    Link *end = &node->child;
    if (!LOAD(*end))
        return end;
    bool present[MOVE_SPACE] = {0};
    FOR_EACH_CHILD (child, tree, node) {
        present[child->move] = true;
        end = &child->sibling;
    }
    int kept = 0;
    for (int i = 0; i < evaluation->count; i++)
        if (!present[evaluation->moves[i]]) {
            evaluation->moves[kept] = evaluation->moves[i];
            evaluation->priors[kept++] = evaluation->priors[i];
        }
    evaluation->count = kept;
    return end;
}

// The index of the first of `count` new nodes, or 0 if there is no room.
static uint32_t reserve(Tree *tree, uint32_t count) {
    uint32_t first = LOAD(tree->used);
    while (first + count <= tree->capacity)
        if (atomic_compare_exchange_weak(&tree->used, &first, first + count))
            return first;
    return 0;
}

bool tree_add_children(Tree *tree, TreeNode *node, PolicyValue *evaluation, int wanted) {
    if (atomic_exchange(&node->busy, true))
        return false;
    Link *end = drop_present(tree, node, evaluation);
    uint32_t count = (uint32_t)min(wanted, evaluation->count), first = reserve(tree, count);
    if (first) {
        for (uint32_t i = 0; i < count; i++) {
            tree->nodes[first + i] = take_likeliest(evaluation);
            STORE(tree->nodes[first + i].sibling, i + 1 < count ? first + i + 1 : 0);
        }
        // Published last, so a thread that sees no move left also sees every child.
        float next_prior = evaluation->count ? take_likeliest(evaluation).prior : 0;
        if (next_prior > 0)
            node->next_prior = next_prior;
        atomic_store_explicit(end, count ? first : 0, memory_order_release);
        atomic_store_explicit(&node->next_prior, next_prior, memory_order_release);
    }
    atomic_store_explicit(&node->busy, false, memory_order_release);
    return first != 0;
}
