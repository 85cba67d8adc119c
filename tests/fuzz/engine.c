// An engine's end of the protocol, and its game's notation. It is built once for each game.
#include "engines/core/uci/engine.h"

#include "engines/core/uci/options.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_OPTIONS = 32, MOST_NODES = 5 };

static const Service *engine;
static Service quick;
static int defaults[MOST_OPTIONS];

static void do_nothing(Server *server) {
    (void)server;
}

static void drop_line(void *context, const char *line) {
    (void)context, (void)line;
}

static bool go_briefly(Server *server, const Limits *asked, double asked_at, Error *error) {
    Limits limits = *asked;
    limits.nodes = limits.nodes == NO_LIMIT ? MOST_NODES : min64(limits.nodes, MOST_NODES);
    limits.perft = min64(limits.perft, 1);
    settings.threads = 1;
    return engine->go(server, &limits, asked_at, error);
}

static void start(void) {
    Error error;
    engine = engine_init();
    service_set_option(engine, "Hash", "1", &error);
    quick = *engine;
    quick.go = go_briefly;
    quick.get_ready = quick.bench = quick.build = do_nothing;
    for (size_t i = 0; i < engine->option_count; i++)
        defaults[i] = engine->options[i].value ? *engine->options[i].value : 0;
}

static void restore_options(void) {
    Error error;
    for (size_t i = 0; i < engine->option_count; i++) {
        const Option *option = &engine->options[i];
        if (!option->value || *option->value == defaults[i])
            continue;
        *option->value = defaults[i];
        if (option->apply)
            option->apply(&error);
    }
    engine->new_game();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!engine)
        start();
    Server *server = server_new(&quick, (ServerCallbacks){drop_line});
    server_queue(server, (const char *)data, size);
    server_send(server, "");
    server_free(server);
    restore_options();
    return 0;
}
