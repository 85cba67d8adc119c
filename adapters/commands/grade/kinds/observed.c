#include "adapters/commands/grade/kinds/observed.h"

#include <stdlib.h>

#include "protocol/base/text.h"

enum { MOST_NODES = 200000, LEAST_LEAVES = 50, DEEPEST = 30, PERFT_MS = 5000 };

void observe_search(Observed *observed, const Seat *seat) {
    const Info *info = &seat->answer.info;
    observed->moves++;
    if (info->depth < 2 || info->depth > DEEPEST || info->nodes <= observed->search.nodes ||
        info->nodes > MOST_NODES)
        return;
    free(observed->search.fen);
    observed->search.fen = text_copy(seat->situation->fen);
    observed->search.depth = info->depth;
    observed->search.nodes = info->nodes;
}

void observe_time(Observed *observed, const Exam *exam, const Situation *situation,
                  const TimeControl *told, const TimeControl *course, double ms) {
    if (told->movetime != course->movetime)
        return;
    observed->timed.moves++;
    observed->timed.late_moves +=
        course->movetime != NO_LIMIT && ms > (double)(course->movetime + course->margin);
    if (ms < observed->timed.slowest_ms)
        return;
    case_free(&observed->timed.slowest);
    observed->timed.slowest = case_of(situation);
    observed->timed.slowest_ms = ms;
    observed->timed.exam = exam;
}

// -1 if the engine does not say.
static int64_t count_leaves(Engine *engine, const char *fen, int64_t depth) {
    Limits limits = limits_none();
    limits.perft = depth;
    driver_search(engine->driver, fen, (Words){0}, &limits);
    return await(engine_expect(engine, REPLY_PERFT, PERFT_MS), &(Error){0})
               ? strtoll(engine->driver->reply.text, NULL, 10)
               : -1;
}

// Programs count depth and nodes in many ways, so only a wide gap or a close match says anything.
char *observed_pruning(const Observed *observed, const Exam *exam) {
    long long depth = observed->search.depth, nodes = observed->search.nodes;
    long long leaves = 0, tree = 1, deepening = 0;
    if (!observed->search.fen)
        return text_copy("");
    for (int ply = 1; ply <= depth && leaves >= 0 && leaves < 2 * nodes; ply++) {
        leaves = count_leaves(referee_engine(exam->referee), observed->search.fen, ply);
        tree += leaves;
        deepening += tree;
    }
    if (leaves >= 2 * nodes && leaves >= LEAST_LEAVES)
        return text_format(
            "; it prunes: %lld nodes at depth %lld, where minimax takes at least %lld", nodes,
            depth, tree);
    if (leaves >= LEAST_LEAVES && nodes >= leaves && (nodes <= tree || nodes == deepening))
        return text_format("; it seems not to prune: its %lld nodes at depth %lld are what minimax "
                           "takes",
                           nodes, depth);
    return text_copy("; its counts of nodes do not show whether it prunes");
}

void observed_free(Observed *observed) {
    case_free(&observed->timed.slowest);
    free(observed->search.fen);
    *observed = (Observed){0};
}
