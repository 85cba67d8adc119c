#include "engines/core/ordering/net.h"
#include "nn/graph_net.h"

enum { REPLIES = 8, DECIDED = 64 * ORDERING_UNIT, RATING_PER_LOG_ODDS = 170 };

static int rate_exactly_or_guess(const Sum *child) {
    Verdict verdict = sum_verdict(child);
    return verdict == LOST ? DECIDED : verdict == WON ? -DECIDED : rate_child(child);
}

static int best_answer(const Sum *sum) {
    Verdict verdict = sum_verdict(sum);
    if (verdict)
        return verdict == WON ? DECIDED : -DECIDED;
    Sum answers[sum_count_options(sum) + 1];
    int best = -DECIDED;
    for (int i = sum_options(sum, answers) - 1; i >= 0; i--)
        best = max(best, rate_exactly_or_guess(&answers[i]));
    return best;
}

// A rating is about minus the logarithm of a cost, and the costs of the replies add up. So this is
// a soft minimum: nearly the lower of the two, and lower still if they are close.
static int soft_min(int a, int b) {
    int overlap = max(3 * ORDERING_UNIT - abs(a - b), 0);
    return min(a, b) - overlap * overlap / (13 * ORDERING_UNIT);
}

// The player's net knows better who wins, but not what the proof costs.
static int rate_by_graph_net(const Sum *child) {
    Graph graph;
    Move moves[MAX_MOVES];
    float logits[MAX_MOVES];
    graph_of(&child->large, child, &graph, moves);
    return (int)(-RATING_PER_LOG_ODDS * graph_net_run(&graph, logits));
}

int rate_by_lookahead(const Sum *child) {
    Sum replies[sum_count_options(child) + 1];
    int count = sum_options(child, replies), rating = DECIDED;
    RatedMove order[count + 1];
    for (int i = 0; i < count; i++)
        order[i] = (RatedMove){(Move)i, rate_exactly_or_guess(&replies[i])};
    for (int i = 0; i < min(count, REPLIES); i++)
        rating = soft_min(rating, best_answer(&replies[pick_best(order, i, count)]));
    return (3 * rating + rate_child(child)) / 4 + rate_by_graph_net(child);
}
