#include "engines/core/uci/bench.h"

#include "engines/core/position_stack.h"
#include "engines/core/uci/options.h"

void bench(Server *server) {
    Reply *reply = server_reply(server);
    uint64_t nodes = 0;
    double started = now_ms();
    for (size_t i = 0; i < COUNT(GAME.bench_fens) && GAME.bench_fens[i]; i++) {
        Error error;
        Words fen = words_split(GAME.bench_fens[i]);
        PositionStack *stack = must_exist(position_stack_new(&fen, &error));
        Random random = random_seeded(i);
        Search search;
        memory_clear(&settings.memory);
        search_init(&search, &stack->position, &settings.memory, &random);
        search.limits.depth = GAME.bench_depth;
        GAME.best(&search);
        nodes += (uint64_t)search.nodes;
        position_stack_free(stack);
        free(fen.at);
    }
    memory_clear(&settings.memory);
    reply_nodes_searched(reply, nodes);
    reply_speed(reply, nodes, now_ms() - started);
}
