// An engine's end of the protocol, and its game's notation. It is built once for each game.
#include "engines/core/uci/engine.h"

#include "engines/core/uci/options.h"
#include "protocol/base/text.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_OPTIONS = 32, MOST_HANDLERS = 32 };

static const Service *engine;
static Service quick;
static int defaults[MOST_OPTIONS];

static void drop_line(void *context, const char *line) {
    (void)context, (void)line;
}

static int command_index(const char *name) {
    return names_find(NAMES_OF(engine->handlers, engine->handler_count), name);
}

// Of two limits of one kind, the later counts.
static bool go_briefly(Server *server, Words asked, Error *error) {
    char *text = words_join(asked);
    char *brief =
        text_format("%s nodes 5%s", text, words_index(asked, "perft") < 0 ? "" : " perft 1");
    Words words = words_split(brief);
    settings.threads = 1;
    bool ok = engine->handlers[command_index("go")].with_words(server, words, error);
    free(words.at);
    free(brief);
    free(text);
    return ok;
}

static void start(void) {
    static Handler handlers[MOST_HANDLERS];
    Error error;
    engine = engine_init();
    engine->set_option("Hash", "1", &error);
    quick = *engine;
    for (size_t i = 0; i < engine->handler_count; i++)
        handlers[i] = engine->handlers[i];
    quick.handlers = handlers;
    handlers[command_index("go")].with_words = go_briefly;
    handlers[command_index("isready")].plain = NULL;
    handlers[command_index("bench")].plain = NULL;
    handlers[command_index("build")].plain = NULL;
    for (size_t i = 0; i < settings.option_count; i++)
        defaults[i] = settings.options[i].value ? *settings.options[i].value : 0;
}

static void restore_options(Server *server) {
    Error error;
    for (size_t i = 0; i < settings.option_count; i++) {
        const Option *option = &settings.options[i];
        if (!option->value || *option->value == defaults[i])
            continue;
        *option->value = defaults[i];
        if (option->apply)
            option->apply(&error);
    }
    engine->handlers[command_index("uginewgame")].plain(server);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!engine)
        start();
    Server *server = server_new(&quick, (ServerCallbacks){drop_line});
    server_queue(server, (const char *)data, size);
    server_send(server, "");
    restore_options(server);
    server_free(server);
    return 0;
}
