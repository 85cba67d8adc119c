#include "adapters/sim/oracle.h"

#include <math.h>
#include <stdlib.h>

#include "adapters/cli/shell.h"
#include "adapters/game/blocking_client.h"
#include "protocol/base/text.h"

enum { PROOF_MS = 3000, PATIENCE_MS = 20000 };

struct Oracle {
    BlockingClient client;
};

Oracle *oracle_open(const char *game, const Pairs *rules, Error *error) {
    Oracle *oracle = allocate(1, sizeof *oracle);
    Words texts = {0};
    bool ok = blocking_open(&oracle->client, engine_of_game(game, &texts), rules, error);
    words_clear(&texts);
    if (ok)
        return oracle;
    oracle_close(oracle);
    return NULL;
}

bool oracle_least_cost(Oracle *oracle, const char *fen, double *cost, Error *error) {
    BlockingClient *client = &oracle->client;
    blocking_send(client, "position fen %s", fen);
    blocking_send(client, "go solve movetime %d", PROOF_MS);
    if (!blocking_await(client, REPLY_SOLVED, PATIENCE_MS, error))
        return false;
    const char *verdict = client->reply.text, *amount = text_after(verdict, "cost ");
    *cost = amount ? strtod(amount, NULL) : text_equal(verdict, "unreachable") ? INFINITY : NAN;
    return blocking_await(client, REPLY_BESTMOVE, PATIENCE_MS, error);
}

void oracle_close(Oracle *oracle) {
    if (oracle)
        blocking_close(&oracle->client);
    free(oracle);
}
