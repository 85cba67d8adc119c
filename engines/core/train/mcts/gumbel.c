// Gumbel MCTS (Danihelka et al., "Policy improvement by planning with Gumbel", 2022). At the root,
// a few moves are drawn from the priors, and sequential halving finds the best of them. Unlike
// visit counts, this improves on the priors even with a few dozen nodes.
#include <math.h>

#include "engines/core/mcts/mcts.h"
#include "engines/core/train/mcts/sample.h"
#include "search_hooks.h"

enum { HALVINGS = 3, CANDIDATES = 1 << HALVINGS, VISITS_OF_A_PROOF = 100 };

// In log-odds: how far a move's result outweighs its prior, and how much of the prior is kept.
// Keeping less than all of it stops the policy from growing ever sharper.
static const float RESULT_WEIGHT = 3.5F, PRIOR_WEIGHT = 0.9F;

// The weight of the Gumbel noise in drawing the candidates, and after each halving.
static const float NOISE_WEIGHTS[HALVINGS + 1] = {1.5F, 0.7F, 0.7F, 0.4F};

typedef struct {
    TreeNode *node;
    float noise, merit;
} Candidate;

// Evenly drawn from between 0 and 1, and never either.
static float random_fraction(Random *random) {
    return ((float)(random_next(random) >> 41) + 0.5F) / (1 << 23);
}

static float log_odds(float chance) {
    return logf((chance + 0.01F) / (1.01F - chance));
}

static float evidence_for(const TreeNode *node) {
    return node->proof != UNPROVED ? VISITS_OF_A_PROOF : (float)node->visits;
}

// The improved policy: a move's prior, corrected by how its result differs from the usual one.
static float improved_logit(const TreeNode *node, float usual) {
    float visits = evidence_for(node);
    float gain =
        visits > 0 ? (log_odds(win_rate(node)) - log_odds(usual)) * visits / (visits + 0.5F) : 0;
    return PRIOR_WEIGHT * MCTS_TUNING.temperature * logf(node->prior) + RESULT_WEIGHT * gain;
}

// The mover's chance, if moves were picked by their priors among those tried.
static float usual_chance(const Tree *tree) {
    float sum = 0, weight = 0;
    FOR_EACH_CHILD (child, tree, tree->nodes)
        if (evidence_for(child) > 0)
            sum += child->prior * win_rate(child), weight += child->prior;
    return weight > 0 ? sum / weight : 0.5F;
}

static int by_merit(const void *a, const void *b) {
    float first = ((const Candidate *)a)->merit, second = ((const Candidate *)b)->merit;
    return (first < second) - (first > second);
}

static void rank(const Tree *tree, Candidate *candidates, int count, float noise_weight) {
    float usual = usual_chance(tree);
    for (Candidate *each = candidates; each < candidates + count; each++)
        each->merit = improved_logit(each->node, usual) + noise_weight * each->noise;
    qsort(candidates, (size_t)count, sizeof *candidates, by_merit);
}

static void set_targets(const Tree *tree, Candidate *candidates, int count, Sample *sample) {
    rank(tree, candidates, count, 0);
    count = min(count, SAMPLE_MOVES);
    float shares[SAMPLE_MOVES] = {0}, sum = 0, weight = 1e-9F;
    for (int i = 0; i < count; i++)
        shares[i] = candidates[i].merit;
    softmax(shares, count);
    for (int i = 0; i < count; i++) {
        const TreeNode *node = candidates[i].node;
        float chance = evidence_for(node) > 0 ? fmaxf(win_rate(node), 1e-6F) : 0;
        sample->moves[i] = node->move;
        sample->targets[i] = (MoveTarget){shares[i], chance};
        sum += shares[i] * evidence_for(node) * chance;
        weight += shares[i] * evidence_for(node);
    }
    sample->chance = sum / weight;
}

float gumbel_search(Search *search, int nodes, Sample *sample) {
    Worker worker = worker_for(search, 0);
    Tree *tree = mcts_set_root(search);
    Candidate candidates[MAX_MOVES];
    int count = 0;
    FOR_EACH_CHILD (child, tree, tree->nodes)
        candidates[count++] = (Candidate){child, -logf(-logf(random_fraction(search->random)))};
    rank(tree, candidates, count, NOISE_WEIGHTS[0]);
    for (int round = 0; round < HALVINGS && count > 0; round++) {
        int width = min(CANDIDATES >> round, count), visits = max(nodes / HALVINGS / width, 1);
        for (Candidate *each = candidates; each < candidates + width; each++)
            for (int visit = 0; visit < visits && each->node->proof == UNPROVED; visit++)
                mcts_simulate(tree, &worker, each->node, false);
        rank(tree, candidates, width, NOISE_WEIGHTS[round + 1]);
    }
    const TreeNode *chosen = candidates[0].node;
    set_targets(tree, candidates, count, sample);
    search->result.best = chosen->move;
    return win_rate(chosen);
}
