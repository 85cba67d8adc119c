#include "engines/core/train/ordering/trial.h"

void trial_add_move(Trial *trial, TriedMove move) {
    move.features = memcpy(allocate((size_t)move.count, sizeof(Feature)), move.features,
                           move.count * sizeof(Feature));
    if (move.wins && (trial->least == 0 || move.nodes < trial->least))
        trial->least = move.nodes;
    ARRAY_PUSH(trial->moves, trial->count) = move;
}

static int nodes_of(const Trial *trial) {
    int total = 0;
    for (int i = 0; i < trial->count; i++)
        total += (int)trial->moves[i].nodes;
    return total;
}

static uint64_t moves_to_follow(const Trial *trial, int branches, Random *random) {
    uint64_t chosen = 0, drawn = 0;
    int most = INT32_MIN, total = nodes_of(trial);
    for (int i = 0; i < trial->count; i++) {
        const TriedMove *move = &trial->moves[i];
        int rating = ordering_rate(move->features, move->count);
        if (move->wins && rating > most)
            most = rating, chosen = 1ULL << i;
        drawn |= (uint64_t)(random_below(random, total) < branches * (int)move->nodes) << i;
    }
    return chosen ? chosen : drawn;
}

// A trial teaches something only if there is a choice, and some move wins.
static void keep_or_free(Trials *trials, Trial trial) {
    if (trial.least > 0 && trial.count > 1) {
        ARRAY_PUSH(trials->kept, trials->count) = trial;
        return;
    }
    for (int i = 0; i < trial.count; i++)
        free(trial.moves[i].features);
    free(trial.moves);
}

uint64_t trials_add(Trials *trials, Trial trial, int branches) {
    trials->nodes_left -= nodes_of(&trial);
    uint64_t followed =
        trials->nodes_left > 0 ? moves_to_follow(&trial, branches, trials->random) : 0;
    keep_or_free(trials, trial);
    return followed;
}
