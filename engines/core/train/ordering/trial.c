#include "engines/core/train/ordering/trial.h"

#include "engines/core/tablebase/tablebase.h"
#include "engines/core/train/trainer.h"
#include "engines/core/uci/options.h"

const int ORDERING_LAYOUT[] = {ORDERING_FEATURES, ORDERING_WIDTH, ORDERING_UNIT};

uint64_t trials_add(Trials *trials, TriedMove *moves, int count, int branches) {
    int total = 0, best = -1;
    for (int i = 0; i < count; i++) {
        moves[i].index = i;
        moves[i].rating = ordering_rate(moves[i].features, moves[i].count);
        total += moves[i].nodes;
        if (moves[i].wins && (best < 0 || moves[i].rating > moves[best].rating))
            best = i;
    }
    if (best >= 0 && count > 1) // only then does it teach anything
        fwrite(moves, sizeof *moves, (size_t)count, trials->out);
    uint64_t drawn = 0;
    for (int i = 0; i < count; i++)
        drawn |= (uint64_t)(random_below(trials->random, total) < branches * moves[i].nodes) << i;
    trials->nodes_left -= total;
    return trials->nodes_left <= 0 ? 0 : best >= 0 ? 1ULL << best : drawn;
}

int trials_write(const char *path, int64_t nodes, const void *net, size_t net_size) {
    Position start;
    Search search;
    if (!net_load(&ORDERING_NET, net, net_size, &failure) || !position_start(&start, &failure))
        return FAILED;
    search_init(&search, &start, &settings.memory, &settings.random);
    search.options.may_use_tablebase = true;
    GAME.build(&search);
    Trials trials = {fopen(path, "wb"), 0, tablebase_megabytes, search.random};
    for (size_t i = 0; trials.out && i < COUNT(PROOF_HEIGHTS); i++)
        for (trials.nodes_left = nodes / (int)COUNT(PROOF_HEIGHTS); trials.nodes_left > 0;)
            run_proofs(&search, PROOF_HEIGHTS[i], &trials);
    tablebase_megabytes = trials.most_megabytes;
    error_set(&failure, "cannot write %.200s", path);
    return trials.out && (ferror(trials.out) | fclose(trials.out)) == 0 ? 0 : FAILED;
}
