#include "policy_value.h"

#include "nn/graph_net.h"

void policy_value_of(const Position *position, PolicyValue *evaluation) {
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
    policy_value_of(position, &evaluation);
    table_files_check();
    return score_of_chance(evaluation.chance);
}
