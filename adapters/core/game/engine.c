#include "adapters/core/game/engine.h"

#include <stdlib.h>

#include "adapters/core/cli/shell.h"
#include "adapters/core/io/keymap.h"
#include "adapters/core/io/text/print.h"

enum { STOP_MS = 2000 };

Launcher *launch_player;

static bool set_options(Driver *driver, const Pairs *options, bool skip_unknown, Error *error) {
    for (size_t i = 0; options && i < options->count; i++) {
        const Pair *option = &options->at[i];
        if ((!skip_unknown || driver_option(driver, option->name)) &&
            !driver_set_option(driver, option->name, option->value, error))
            return fail(error, "%s%s", option->origin, error->text);
    }
    return true;
}

bool engine_set_options(Engine *engine, const Pairs *options, Error *error) {
    return set_options(engine->driver, options, false, error);
}

// An engine of many games plays chess until it is told otherwise. The user may have told it, by the
// option or by an `init` line.
static bool choose_variant(Driver *driver, const Player *player, Error *error) {
    const Option *variant = driver_option(driver, "UCI_Variant");
    return !variant || !player->game || pairs_get(&player->options, "UCI_Variant") ||
           driver_set_option(driver, "UCI_Variant", player->game, error) ||
           variant->choices.count < 2 || player->init.count > 0 ||
           fail(error,
                "its UCI_Variant has no '%s'; give the game's name there with "
                "option.UCI_Variant=NAME",
                player->game);
}

static void warn_of_rule(const Player *player, const Pair *rule, const char *own) {
    static KeyMap warned;
    if (!player->folder &&
        keymap_add(&warned, hash_text(hash_text(0, player->command), rule->name), 0))
        print_warning("'%s' starts with %s=%s, and is set to the referee's %s; a rule is changed "
                      "with --rules",
                      player->command, rule->name, own, rule->value);
}

// Sets back each rule that the job leaves to the referee, and that the engine has otherwise.
static void restore_rules(const Engine *engine, const Player *player) {
    for (size_t i = 0; i < player->default_rules.count; i++) {
        const Pair *rule = &player->default_rules.at[i];
        const char *own = pairs_get(&engine->advertised, rule->name);
        bool is_given = engine->setup.defaults && pairs_get(engine->setup.defaults, rule->name);
        if (own && !is_given && !option_same_value(own, rule->value) &&
            driver_set_option(engine->driver, rule->name, rule->value, &(Error){0}))
            warn_of_rule(player, rule, own);
    }
}

static bool check_init_line(const EngineSetup *setup, const Pairs *rules, const char *line,
                            Error *error) {
    Words words = words_split(line);
    bool ok = true;
    for (size_t i = 0; ok && i < rules->count; i++) {
        const Pair *rule = &rules->at[i];
        const char *given = setup->defaults ? pairs_get(setup->defaults, rule->name) : NULL;
        if (names_find(NAMES_OF(words.at, words.count), rule->name) > 0 &&
            text_same_name(words.at[0], "setoption") &&
            !option_same_value(words.at[words.count - 1], given ? given : rule->value))
            ok = fail(error, "init sets %s, which is a rule of the game: give it as --rules %s=%s",
                      rule->name, rule->name, words.at[words.count - 1]);
    }
    free(words.at);
    return ok;
}

static bool configure(const Engine *engine, Error *error) {
    Driver *driver = engine->driver;
    const EngineSetup *setup = &engine->setup;
    const Player *player = setup->player ? setup->player : &(Player){0};
    const Option *multipv = driver_option(driver, "MultiPV");
    if (player->ponders)
        driver_set_option(driver, "Ponder", "true", error);
    if (!choose_variant(driver, player, error))
        return false;
    restore_rules(engine, player);
    if (!set_options(driver, setup->defaults, true, error) ||
        !set_options(driver, setup->options, false, error) ||
        !set_options(driver, &player->options, false, error))
        return false;
    if (multipv && setup->multipv > 0)
        driver_set_number(driver, "MultiPV", min64(setup->multipv, multipv->high));
    for (size_t i = 0; i < player->init.count; i++) {
        if (!check_init_line(setup, &player->default_rules, player->init.at[i], error))
            return false;
        driver_line(driver, player->init.at[i]);
    }
    return true;
}

static void hold_replies(Engine *engine, bool held) {
    if (engine->driver && !engine->ending.text[0])
        channel_pause(process_input(engine->driver->process), held);
}

static Future *end_request(Engine *engine, const char *problem) {
    timer_cancel(&engine->deadline);
    hold_replies(engine, !engine->request.then);
    engine->search_waits = false;
    if (problem && engine->strict)
        engine->state = ENGINE_OFF;
    return future_settle(&engine->request, problem);
}

// The text completes "the engine ...".
PRINTF_LIKE(2) static Future *fail_request(Engine *engine, const char *format, ...) {
    Error problem;
    ERROR_FROM_ARGUMENTS(&problem, format);
    error_set(&problem, "the %s '%.200s' %s", engine->setup.label, engine->setup.command,
              problem.text);
    return end_request(engine, problem.text);
}

static void on_deadline(void *context) {
    Engine *engine = context;
    fail_request(engine, "sent no '%s' within %.0f ms",
                 reply_name(engine->awaited, engine->setup.dialect), engine->allowed_ms);
}

static void set_deadline(Engine *engine, double milliseconds) {
    engine->allowed_ms = milliseconds;
    timer_set(&engine->deadline, milliseconds);
}

static Future *begin_request(Engine *engine, ReplyKind kind, bool strict, double milliseconds) {
    future_begin(&engine->request);
    engine->awaited = kind;
    engine->strict = strict;
    if (engine->ending.text[0])
        return fail_request(engine, "%s", engine->ending.text);
    set_deadline(engine, milliseconds);
    driver_flush(engine->driver);
    hold_replies(engine, false);
    return &engine->request;
}

static void send_search(Engine *engine) {
    const SearchRequest *search = &engine->search;
    engine->search_waits = false;
    engine->awaited = REPLY_BESTMOVE;
    driver_search(engine->driver, search->fen, search->moves, &search->limits);
    if (engine->interrupted)
        driver_interrupt(engine->driver);
}

static void on_handshake(Engine *engine) {
    Error error;
    engine->state = ENGINE_RUNNING;
    if (!configure(engine, &error))
        end_request(engine, error.text);
    else if (engine->search_waits)
        send_search(engine);
    else
        end_request(engine, NULL);
}

// The words are `name NAME type TYPE default VALUE`, and then any range or choices.
static void note_option(Engine *engine, Words words) {
    words_skip(&words, "name");
    char *name = words_join(words_take_until(&words, "type"));
    words_take_until(&words, "default");
    if (words.count > 1)
        pairs_set(&engine->advertised, name, words.at[1], "");
    free(name);
}

static void on_reply(void *context, const Reply *reply) {
    Engine *engine = context;
    bool is_open = !engine->request.settled;
    if (reply->kind == REPLY_GONE) {
        error_set(&engine->ending, "%s", reply->text);
        engine->state = ENGINE_OFF;
    } else if (reply->kind == REPLY_OPTION && engine->state == ENGINE_STARTING) {
        note_option(engine, reply->words);
    } else if (reply->kind == REPLY_RESPONSE && engine->awaited == REPLY_READY) {
        free(engine->answer);
        engine->answer = words_join(reply->words);
    }
    if (is_open && reply->kind == REPLY_GONE)
        fail_request(engine, "%s", reply->text);
    else if (is_open && reply->kind == REPLY_HANDSHAKEN && engine->state == ENGINE_STARTING)
        on_handshake(engine);
    else if (is_open && reply->kind == engine->awaited)
        end_request(engine, NULL);
    else if (is_open && reply->kind == REPLY_REFUSAL && engine->strict &&
             engine->state == ENGINE_RUNNING)
        fail_request(engine, "refuses: %s", reply->text);
    else if (engine->setup.on_reply)
        engine->setup.on_reply(engine->setup.context, reply);
}

static Process *launch(void *context, ProcessSetup process, Error *error) {
    const EngineSetup *setup = &((Engine *)context)->setup;
    process.label = setup->player ? setup->player->name : setup->label;
    if (setup->player)
        return launch_player(setup->player, setup->defaults, process, error);
    Words argv = {0};
    bool is_split = command_split(setup->command, &argv, error);
    Process *started = is_split ? process_start(setup->base, argv.at, &process, error) : NULL;
    words_clear(&argv);
    return started;
}

Engine *engine_new(const EngineSetup *given) {
    Engine *engine = allocate(1, sizeof *engine);
    EngineSetup *setup = &engine->setup;
    *setup = *given;
    setup->label = setup->label ? setup->label : "engine";
    setup->base = setup->base ? setup->base : loop_main();
    if (setup->player) {
        setup->command = setup->player->command;
        setup->dialect = player_dialect(setup->player);
    }
    engine->request = (Future){setup->base, .settled = true};
    timer_init_pausable(&engine->deadline, setup->base, on_deadline, engine);
    return engine;
}

void engine_free(Engine *engine) {
    if (!engine)
        return;
    driver_stop(engine->driver, engine->state == ENGINE_RUNNING && engine->request.settled);
    timer_free(&engine->deadline);
    pairs_clear(&engine->advertised);
    free(engine->answer);
    free(engine);
}

void engine_stop(Engine *engine) {
    driver_stop(engine->driver, false);
    engine->driver = NULL;
    engine->state = ENGINE_OFF;
    engine->ending.text[0] = '\0';
}

Future *engine_start(Engine *engine, double milliseconds) {
    Error error;
    future_begin(&engine->request);
    if (engine->state == ENGINE_RUNNING)
        return end_request(engine, NULL);
    engine_stop(engine);
    if (!(engine->driver = driver_start(engine->setup.dialect, launch, on_reply, engine, &error)))
        return end_request(engine, error.text);
    engine->state = ENGINE_STARTING;
    return begin_request(engine, REPLY_HANDSHAKEN, true, milliseconds);
}

Future *engine_search(Engine *engine, const SearchRequest *request, double milliseconds) {
    engine->search = *request;
    engine->search_waits = true;
    engine->interrupted = false;
    if (engine->state != ENGINE_RUNNING)
        return engine_start(engine, milliseconds);
    send_search(engine);
    return begin_request(engine, REPLY_BESTMOVE, true, milliseconds);
}

// `isready` marks the end of the answer, since an engine may ignore a query that it lacks.
Future *engine_query(Engine *engine, const char *what) {
    free(engine->answer);
    engine->answer = text_copy("none");
    driver_query(engine->driver, what);
    driver_ask_ready(engine->driver);
    return engine_expect(engine, REPLY_READY, HANDSHAKE_MS);
}

Future *engine_expect(Engine *engine, ReplyKind kind, double milliseconds) {
    return begin_request(engine, kind, false, milliseconds);
}

void engine_interrupt(Engine *engine) {
    if (engine->interrupted || engine->request.settled)
        return;
    engine->interrupted = true;
    set_deadline(engine, STOP_MS);
    if (engine->state == ENGINE_RUNNING)
        driver_interrupt(engine->driver);
}

void move_options_to_rules(Pairs *options, Words rule_names, Pairs *rules) {
    Pairs moved = {0}, kept = {0};
    for (size_t i = 0; i < options->count; i++) {
        const Pair *option = &options->at[i];
        bool is_rule = names_find(NAMES_OF(rule_names.at, rule_names.count), option->name) >= 0;
        pairs_add(is_rule ? &moved : &kept, option->name, option->value, option->origin);
    }
    pairs_set_all(&moved, rules);
    pairs_clear(rules);
    pairs_clear(options);
    *rules = moved;
    *options = kept;
}
