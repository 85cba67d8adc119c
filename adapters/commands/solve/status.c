// What a proof has shown so far, and what it has cost.
#include <inttypes.h>

#include "adapters/commands/solve/backup.h"
#include "adapters/commands/solve/plan.h"
#include "adapters/commands/solve/solve.h"
#include "adapters/core/io/terminal/terminal.h"
#include "adapters/core/io/text/print.h"
#include "adapters/core/io/text/text_table.h"

// The estimate of the rest is unreliable until a branch this near a goal is settled.
enum { RELIABLE_PLIES = 3 };

// A first move is settled once it has its value, or is known not to reach the root's target.
static size_t count_settled(const Proof *proof) {
    const ProofNode *root = proof->nodes[0];
    size_t count = 0;
    for (size_t i = 0; i < root->edge_count; i++) {
        Range range = edge_range(&root->edges[i]);
        count += range_is_exact(range) || (!proof->all_moves && range.upper < goal_target(root));
    }
    return count;
}

void solve_show_progress(const Proof *proof) {
    const ProofNode *root = proof->nodes[0];
    status_line_show("%s; %zu of %zu first moves settled; %" PRId64 " jobs in %.0f CPU seconds",
                     range_text(root->range, proof->has_margins).text, count_settled(proof),
                     root->edge_count, proof->jobs, root->ms / 1000);
}

static void write_moves(const Proof *proof) {
    const ProofNode *root = proof->nodes[0];
    TextTable table = {0};
    text_table_add_columns(&table, "Move|Value|CPU seconds");
    for (size_t i = 0; i < root->edge_count; i++) {
        const Edge *edge = &root->edges[i];
        text_table_add(&table, "%s", edge->move);
        text_table_add(&table, "%s", range_text(edge_range(edge), proof->has_margins).text);
        text_table_add_number(&table, edge->child->ms / 1000, 1);
    }
    text_table_write_text(stdout, &table);
    text_table_free(&table);
}

void solve_write_engines(const Proof *proof) {
    for (size_t i = 0; i < proof->engine_count; i++)
        print_line(stdout, "%" PRId64 " jobs, by %s", proof->engines[i].jobs,
                   proof->engines[i].name);
}

// Moves that are mirror images share a node, which counts once.
static void write_estimate(const Proof *proof) {
    double ms = 0;
    bool is_reliable = false;
    for (size_t i = 0; i < goal_count(proof); i++) {
        const ProofNode *goal = goal_at(proof, i);
        bool counts = !range_is_exact(goal->range);
        for (size_t j = 0; j < i; j++)
            counts &= goal_at(proof, j) != goal;
        ms += counts ? goal->ms_left : 0;
        is_reliable |= has_settled_branch(goal, goal_target(goal), RELIABLE_PLIES) ||
                       (range_is_exact(goal->range) && goal->edge_count > 0);
    }
    printf("a rough estimate of the rest: %.0f CPU seconds%s%s\n", ms / 1000,
           proof->has_margins ? ", for the next bound" : "",
           is_reliable ? "" : ", or far more: no branch near the start is settled yet");
}

bool solve_write_status(Solve *solve, bool lists_moves, Error *error) {
    Proof *proof = &solve->folder.proof;
    bool is_finished;
    status_line_erase();
    if (!folder_update(&solve->folder, error) || !goals_back_up(proof, &is_finished, error))
        return false;
    const ProofNode *root = proof->nodes[0];
    if (lists_moves && root->edge_count > 0)
        write_moves(proof);
    printf("%" PRId64 " jobs, %" PRId64 " nodes, %.1f CPU seconds\n", proof->jobs, proof->searched,
           root->ms / 1000);
    if (!is_finished && root->edge_count > 0)
        write_estimate(proof);
    else if (!is_finished)
        puts("it is too early for an estimate of the rest");
    bool is_solved = range_is_exact(root->range);
    if (is_solved && node_best_move(root))
        print_line(stdout, "bestmove %s", node_best_move(root));
    print_line(stdout, "%s %s", is_solved ? "solved" : "unsolved",
               root->verdict ? root->verdict : range_text(root->range, proof->has_margins).text);
    return true;
}
