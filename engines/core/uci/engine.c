#include "engines/core/uci/engine.h"

#include "engines/core/uci/commands.h"
#include "engines/core/uci/options.h"
#include "protocol/base/text.h"

enum { LONG_SEARCH_MS = 5 };

static bool has_searched, needed_speed; // in this game
static bool last_game_was_quick;

static void on_ugi(Server *server) {
    server->reply.dialect = DIALECT_UGI;
    reply_handshake(&server->reply, GAME.title, settings.options, settings.option_count);
}

static void on_uci(Server *server) {
    server->reply.dialect = DIALECT_UCI;
    reply_handshake(&server->reply, GAME.title, settings.options, settings.option_count);
}

// Work that would take much of a short move is done here, while no clock runs. A run of untimed
// games at a tiny depth is spared the cost of pre-faulting the hash memory.
static void get_ready(Server *server) {
    if (GAME.prepare && has_position(&(Error){0}))
        run_job(server, GAME.prepare);
    while (!last_game_was_quick && memory_prefault(&settings.memory))
        continue;
}

static void on_isready(Server *server) {
    // If the next command is here already, it may be a `go` whose clock is running.
    if (!server->inbox.first && settings.agent == 0)
        get_ready(server);
    reply_line(&server->reply, "readyok");
}

static void on_newgame(Server *server) {
    (void)server;
    if (has_searched)
        last_game_was_quick = !needed_speed;
    has_searched = needed_speed = false;
    await_position();
    memory_clear(&settings.memory);
    settings.random = random_seeded((uint64_t)settings.seed);
}

static bool set_option(const char *name, const char *value, Error *error) {
    follow_options();
    return settings_set(name, value, error);
}

static bool on_setoption(Server *server, Words words, Error *error) {
    if (!words_skip(&words, "name") || words.count == 0)
        return fail(error, "expected 'setoption name NAME value VALUE'");
    char *name = words_join(words_take_until(&words, "value"));
    words_skip(&words, "value");
    char *value = words_join(words);
    bool ok = set_option(name, value, error);
    if (ok && text_same_name(name, "UCI_Variant") && GAME.write_variant) {
        fputs("info string variant ", server->reply.out);
        GAME.write_variant(server->reply.out);
        fputc('\n', server->reply.out);
    }
    free(name);
    free(value);
    return ok;
}

static bool on_go(Server *server, Words words, Error *error) {
    Limits limits;
    Words skipped = {0};
    bool parsed =
        limits_parse(words, &limits, may_skip_words(&server->reply) ? &skipped : NULL, error);
    note_skipped(&server->reply, skipped);
    words_clear(&skipped);
    if (!parsed || !has_position(error))
        return false;
    server->work =
        (Work){.searching = true, .infinite = limits.infinite, .pondering = limits.ponder};
    bool ok = go(server, current_position(), &limits, error);
    has_searched = true;
    needed_speed |= limits.movetime != NO_LIMIT ||
                    limits.time[position_side(current_position())] != NO_LIMIT ||
                    now_ms() - server->asked_at > LONG_SEARCH_MS;
    server_end_work(server);
    return ok;
}

static void on_build(Server *server) {
    server->work.building = true;
    if (GAME.build)
        run_job(server, GAME.build);
    else
        reply_note(&server->reply, "this engine has no tables to build");
    server_end_work(server);
}

static bool on_debug(Server *server, Words words, Error *error) {
    if (!words_skip(&words, "on"))
        words_skip(&words, "off");
    return no_more_words(&server->reply, words, error);
}

static bool on_register(Server *server, Words words, Error *error) {
    (void)server, (void)words, (void)error;
    return true;
}

static void on_help(Server *server) {
    server_write_help(server->engine, server->reply.out);
}

static void on_quit(Server *server) {
    server->has_quit = true;
}

static void after_bad_go(Server *server) {
    reply_bestmove(&server->reply, NULL, NULL);
}

static void after_bad_query(Server *server) {
    reply_line(&server->reply, "response none");
}

static const Handler HANDLERS[] = {
    {"ugi", "list the engine's name and options", .plain = on_ugi},
    {"uci", "the same, for UCI runners", .plain = on_uci},
    {"isready", "answer readyok", .plain = on_isready},
    {"uginewgame", "forget the last game", .plain = on_newgame},
    {"ucinewgame", "the same, for UCI runners", .plain = on_newgame},
    {"setoption", "name NAME value VALUE", on_setoption},
    {"position", "startpos|fen TEXT [moves MOVE...]", on_position, .after_refusal = drop_position},
    {"moves", "MOVE...: play on from the current position", on_moves},
    {"go",
     "[solve] [depth N] [nodes N] [movetime MS] [p1time MS p2time MS p1inc MS p2inc MS]\n"
     "              [movestogo N] [mate N] [infinite] [ponder] [target N] [searchmoves MOVE...],\n"
     "              or perft N",
     on_go, .after_refusal = after_bad_go},
    {"stop", "end the search or the build now"}, // these two act only through server_poll
    {"ponderhit", "start the clock of a pondering search"},
    {"query",
     "p1turn|gameover|result|moves|fen|score|key|lead|mirror|players|game|rules|sides|scale",
     on_query, .after_refusal = after_bad_query},
    {"d", "draw the board", .plain = on_picture, .needs_position = true},
    {"eval", "show the static evaluation by term", .plain = on_eval, .needs_position = true},
    {"build", "build the engine's tables, if it has any", .plain = on_build,
     .needs_position = true},
    {"bench", "search a fixed workload and show the speed", .plain = on_bench},
    {"debug", "on|off: accepted for UCI runners, and does nothing", on_debug},
    {"register", "the same", on_register},
    {"help", "show this list", .plain = on_help},
    {"quit", "exit now, even from a search", .plain = on_quit},
};

const Service *engine_init(void) {
    static Service service;
    if (GAME.init)
        GAME.init();
    settings_init();
    service = (Service){GAME.title, GAME.name, HANDLERS, COUNT(HANDLERS), set_option, has_position};
    return &service;
}
