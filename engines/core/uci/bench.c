#include "engines/core/position_stack.h"
#include "engines/core/uci/commands.h"
#include "engines/core/uci/options.h"

enum { BENCH_NODES = 1000000 };

// A tree search spends the same nodes whatever it finds, so the signature also holds each search's
// answer, and the nets.
static uint64_t sign(uint64_t signature, const Search *search) {
    signature = scramble(signature ^ (uint64_t)search->nodes);
    signature = scramble(signature ^ search->result.best);
    return scramble(signature ^ (uint64_t)search->result.score);
}

// With no fen it is the start position. Returns NULL if there is nothing to search.
static PositionStack *bench_position(const char *text, Error *error) {
    Words fen = words_split(text ? text : "");
    PositionStack *stack = position_stack_new(text ? &fen : NULL, error);
    free(fen.at);
    if (!stack || position_result(&stack->position) == RESULT_NONE)
        return stack;
    error_set(error, "the game is over");
    position_stack_free(stack);
    return NULL;
}

void on_bench(Server *server) {
    uint64_t nodes = 0, signature = GAME.nets_checksum ? GAME.nets_checksum() : 0;
    double started = now_ms();
    for (size_t i = 0; i < COUNT(GAME.bench_fens) && (i == 0 || GAME.bench_fens[i]); i++) {
        Error error;
        PositionStack *stack = bench_position(GAME.bench_fens[i], &error);
        if (!stack) {
            reply_note(&server->reply, "bench skips a position: %s", error.text);
            continue;
        }
        Random random = random_seeded(i);
        Search search;
        memory_clear(&settings.memory);
        search_init(&search, &stack->position, &settings.memory, &random);
        search.limits.depth = GAME.bench_depth ? GAME.bench_depth : NO_LIMIT;
        search.limits.nodes = GAME.bench_depth ? NO_LIMIT : BENCH_NODES;
        GAME.best(&search);
        nodes += (uint64_t)search.nodes;
        signature = sign(signature, &search);
        position_stack_free(stack);
    }
    memory_clear(&settings.memory);
    reply_bench(&server->reply, nodes, (uint32_t)signature, now_ms() - started);
    server_end_work(server);
}
