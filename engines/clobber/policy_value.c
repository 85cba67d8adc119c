// Who is ahead, and which moves look best: by the values of the small groups where those decide it,
// and otherwise by the net.
#include "nn/graph_net.h"
#include "search_hooks.h"

void hook_evaluate(const Position *position, PolicyValue *evaluation) {
    Sum sum = sum_of(position);
    Graph graph;
    graph_of(position, &sum, &graph, evaluation->moves);
    float log_odds = graph_net_run(&graph, evaluation->priors);
    Verdict verdict = sum_verdict(&sum);
    evaluation->chance = verdict ? (float)(verdict == WON) : chance_of(log_odds);
    evaluation->count = graph.arc_count;
    softmax(evaluation->priors, evaluation->count);
}

int learned_score(const Position *position) {
    PolicyValue evaluation = {0};
    tablebase_drop_if_changed();
    hook_evaluate(position, &evaluation);
    table_files_check();
    return score_of_chance(evaluation.chance);
}
