#include "adapters/sim/oracle.h"

#include <math.h>
#include <stdlib.h>

#include "adapters/dialogue.h"
#include "adapters/shell.h"
#include "protocol/text.h"

enum { PROOF_MS = 3000, PATIENCE_MS = 20000 };

struct Oracle {
    Dialogue dialogue;
};

Oracle *oracle_open(const char *game, const Pairs *rules, Error *error) {
    Oracle *oracle = allocate(1, sizeof *oracle);
    Words texts = {0};
    bool ok = dialogue_open(&oracle->dialogue, engine_of_game(game, &texts), rules, error);
    words_clear(&texts);
    if (ok)
        return oracle;
    oracle_close(oracle);
    return NULL;
}

bool oracle_least_cost(Oracle *oracle, const char *fen, double *cost, Error *error) {
    Dialogue *dialogue = &oracle->dialogue;
    dialogue_say(dialogue, "position fen %s", fen);
    dialogue_say(dialogue, "go solve movetime %d", PROOF_MS);
    if (!dialogue_await(dialogue, REPLY_SOLVED, PATIENCE_MS, error))
        return false;
    const char *verdict = dialogue->reply.text, *amount = text_after(verdict, "cost ");
    *cost = amount ? strtod(amount, NULL) : text_equal(verdict, "unreachable") ? INFINITY : NAN;
    return dialogue_await(dialogue, REPLY_BESTMOVE, PATIENCE_MS, error);
}

void oracle_close(Oracle *oracle) {
    if (oracle)
        dialogue_close(&oracle->dialogue);
    free(oracle);
}
