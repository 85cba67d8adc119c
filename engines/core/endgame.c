#include "engines/core/endgame.h"

#include "hints.h"

typedef struct {
    Worker *worker;
    const Table *table;
    int64_t budget;
} Prover;

static int recall(const Prover *prover, uint64_t hash) {
    Entry entry;
    return table_probe(prover->table, hash, &entry) ? entry.score : UNPROVED;
}

// One winning move is enough; a loss needs every move refuted.
static int prove(Prover *prover, const Position *position) {
    if (--prover->budget < 0 || !worker_step(prover->worker))
        return UNPROVED;
    Result result = position_result(position);
    if (result != RESULT_NONE)
        return final_score(position, result, 0);
    uint64_t hash = hint_hash(position);
    table_prefetch(prover->table, hash);
    RatedMove moves[MAX_MOVES];
    int count = hint_moves(position, moves), best = recall(prover, hash);
    if (best != UNPROVED)
        return best;
    int64_t budget_before = prover->budget;
    best = loss_in(2);
    for (int i = 0; i < count && best < 0; i++) {
        Position child;
        position_play(&child, position, pick_best(moves, i, count));
        int score = prove(prover, &child);
        if (score == UNPROVED)
            return UNPROVED;
        best = max(best, score_delayed(-score, 1));
    }
    int work_bits = 64 - __builtin_clzll((uint64_t)(budget_before - prover->budget) | 1);
    table_store(prover->table, hash,
                (Entry){.score = best, .depth = (uint8_t)(4 * work_bits), .bound = BOUND_EXACT});
    return best;
}

int endgame_prove(Worker *worker, const Table *table, const Position *position, int64_t budget) {
    return prove(&(Prover){worker, table, budget}, position);
}
