#include "protocol/server/server.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/base/text.h"
#include "protocol/server/inbox.h"
#include "protocol/server/position.h"
#include "protocol/server/query.h"
#include "protocol/server/unknown_words.h"

enum { QUEUE_LIMIT = 2 << 20 };

// The long job in hand, if any.
typedef struct {
    bool building, searching, infinite, pondering;
} Work;

struct Server {
    const Service *engine;
    ServerCallbacks callbacks;
    ServerStatus status;
    bool is_running;
    Work work;
    double read_at;   // of the command being obeyed
    double idle_from; // when the last long job ended
    LastPosition position;
    Reply reply;
    Inbox inbox;
};

// `stop` and `quit` stay in the queue, so that they end every search asked for before them.
static Signal pending_signal(Server *server, bool expects_input) {
    Work *work = &server->work;
    Inbox *inbox = &server->inbox;
    if (!work->searching && !work->building)
        return SIGNAL_NONE;
    while (inbox_remove(inbox, URGENT_ISREADY))
        reply_line(&server->reply, "readyok");
    if (work->pondering && inbox_remove(inbox, URGENT_PONDERHIT)) {
        work->pondering = false;
        return SIGNAL_PONDERHIT;
    }
    bool endless = work->infinite || work->pondering;
    if (inbox_holds(inbox, URGENT_STOP) || (endless && !expects_input))
        return SIGNAL_STOP;
    // `build` is finished first, as a script that ends in `quit` expects.
    if (!inbox_holds(inbox, URGENT_QUIT) || work->building)
        return SIGNAL_NONE;
    server->status.quit_cut_search |= !endless;
    return SIGNAL_STOP;
}

static Signal read_signal(Server *server, bool wait) {
    const ServerCallbacks *caller = &server->callbacks;
    return pending_signal(server, caller->read_input && caller->read_input(caller->context, wait));
}

Signal server_poll(Server *server, bool wait) {
    Signal signal = read_signal(server, false);
    while (wait && signal == SIGNAL_NONE)
        signal = read_signal(server, true);
    return signal;
}

static void end_work(Server *server) {
    server->work = (Work){0};
    server->idle_from = now_ms();
}

static bool handshake(Server *server, Dialect dialect) {
    Reply *reply = &server->reply;
    reply->dialect = dialect;
    reply_line(reply, "id name %s " PLYWOOD_VERSION, server->engine->name);
    reply_line(reply, "id author the Plywood authors");
    for (size_t i = 0; i < server->engine->option_count; i++)
        option_write(reply->out, &server->engine->options[i]);
    reply_line(reply, "%sok", DIALECT_NAMES[dialect]);
    return true;
}

static bool on_ugi(Server *server, Words words, Error *error) {
    return no_more_words(&server->reply, words, error) && handshake(server, DIALECT_UGI);
}

static bool on_uci(Server *server, Words words, Error *error) {
    return no_more_words(&server->reply, words, error) && handshake(server, DIALECT_UCI);
}

static bool on_setoption(Server *server, Words words, Error *error) {
    position_forget(&server->position);
    if (!words_skip(&words, "name") || words.count == 0)
        return fail(error, "expected 'setoption name NAME value VALUE'");
    char *name = words_join(words_take_until(&words, "value"));
    words_skip(&words, "value");
    char *value = words_join(words);
    bool ok = service_set_option(server->engine, name, value, error);
    if (ok && text_same_name(name, "UCI_Variant") && server->engine->write_variant) {
        fputs("info string variant ", server->reply.out);
        server->engine->write_variant(server->reply.out);
        fputc('\n', server->reply.out);
    }
    free(name);
    free(value);
    return ok;
}

static bool on_moves(Server *server, Words words, Error *error) {
    return position_obey_moves(&server->position, words, error);
}

static bool on_position(Server *server, Words words, Error *error) {
    return position_obey(&server->position, &server->reply, words, error);
}

static bool on_go(Server *server, Words words, Error *error) {
    Limits limits;
    Words skipped = {0};
    bool parsed = limits_parse_skipping(words, &limits,
                                        may_skip_words(&server->reply) ? &skipped : NULL, error);
    note_skipped(&server->reply, skipped);
    words_clear(&skipped);
    if (!parsed || !server->engine->has_position(error))
        return false;
    server->work =
        (Work){.searching = true, .infinite = limits.infinite, .pondering = limits.ponder};
    // A `go` that queued behind another search gets its full time.
    double asked_at = fmax(server->read_at, server->idle_from);
    bool ok = server->engine->go(server, &limits, asked_at, error);
    end_work(server);
    return ok;
}

static bool on_query(Server *server, Words words, Error *error) {
    const char *name = words_take(&words);
    return no_more_words(&server->reply, words, error) &&
           query_answer(server->engine, server->reply.out, name, error);
}

static bool on_picture(Server *server, Words words, Error *error) {
    if (!no_more_words(&server->reply, words, error) || !server->engine->has_position(error))
        return false;
    server->engine->write_picture(server->reply.out);
    fputs("Fen: ", server->reply.out);
    server->engine->write_fen(server->reply.out);
    fputc('\n', server->reply.out);
    return true;
}

static bool on_eval(Server *server, Words words, Error *error) {
    if (!no_more_words(&server->reply, words, error) || !server->engine->has_position(error))
        return false;
    server->engine->write_evaluation(server->reply.out);
    return true;
}

static void on_isready(Server *server) {
    // If the next command is here already, it may be a `go` whose clock is running.
    if (!server->inbox.first)
        server->engine->get_ready(server);
    reply_line(&server->reply, "readyok");
}

static void on_newgame(Server *server) {
    position_forget(&server->position);
    server->engine->new_game();
}

static bool on_build(Server *server, Words words, Error *error) {
    if (!no_more_words(&server->reply, words, error) || !server->engine->has_position(error))
        return false;
    server->work.building = true;
    server->engine->build(server);
    end_work(server);
    return true;
}

static void on_bench(Server *server) {
    server->engine->bench(server);
    end_work(server);
}

static void on_help(Server *server) {
    server_write_help(server->reply.out);
}

static void on_quit(Server *server) {
    server->status.has_quit = true;
}

static void on_idle_signal(Server *server) {
    (void)server;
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

static void after_bad_position(Server *server) {
    position_forget(&server->position);
    server->engine->drop_position();
}

static void after_bad_go(Server *server) {
    reply_bestmove(&server->reply, NULL, NULL);
}

static void after_bad_query(Server *server) {
    reply_line(&server->reply, "response none");
}

typedef struct {
    const char *name, *help;
    bool (*with_words)(Server *server, Words words, Error *error);
    void (*plain)(Server *server);
    void (*after_refusal)(
        Server *server); // so that no caller hangs or gets a move for the wrong board
} Handler;

static const Handler HANDLERS[] = {
    {"ugi", "list the engine's name and options", .with_words = on_ugi},
    {"uci", "the same, for UCI runners", .with_words = on_uci},
    {"isready", "answer readyok", .plain = on_isready},
    {"uginewgame", "forget the last game", .plain = on_newgame},
    {"ucinewgame", "the same, for UCI runners", .plain = on_newgame},
    {"setoption", "name NAME value VALUE", .with_words = on_setoption},
    {"position", "startpos|fen TEXT [moves MOVE...]", on_position, NULL, after_bad_position},
    {"moves", "MOVE...: play on from the current position", .with_words = on_moves},
    {"go",
     "[solve] [depth N] [nodes N] [movetime MS] [p1time MS p2time MS p1inc MS p2inc MS]\n"
     "              [movestogo N] [mate N] [infinite] [ponder] [target N] [searchmoves MOVE...],\n"
     "              or perft N",
     on_go, NULL, after_bad_go},
    {"stop", "end the search or the build now", .plain = on_idle_signal},
    {"ponderhit", "start the clock of a pondering search", .plain = on_idle_signal},
    {"query", "p1turn|gameover|result|moves|fen|score|key|lead|mirror|game|rules|sides|scale",
     on_query, NULL, after_bad_query},
    {"d", "draw the board", .with_words = on_picture},
    {"eval", "show the static evaluation by term", .with_words = on_eval},
    {"build", "build the engine's tables, if it has any", .with_words = on_build},
    {"bench", "search a fixed workload and show the speed", .plain = on_bench},
    {"debug", "on|off: accepted for UCI runners, and does nothing", .with_words = on_debug},
    {"register", "the same", .with_words = on_register},
    {"help", "show this list", .plain = on_help},
    {"quit", "exit now, even from a search", .plain = on_quit},
};

void server_write_help(FILE *out) {
    for (size_t i = 0; i < COUNT(HANDLERS); i++)
        fprintf(out, "  %-11s %s\n", HANDLERS[i].name, HANDLERS[i].help);
}

static bool run_handler(Server *server, const Handler *handler, Words words, Error *error) {
    if (handler->with_words)
        return handler->with_words(server, words, error);
    if (!no_more_words(&server->reply, words, error))
        return false;
    handler->plain(server);
    return true;
}

static void skip_to_command(Server *server, Words *words) {
    Words skipped = {words->at, 0};
    for (; words->count > 0 && names_find(NAMES(HANDLERS), words->at[0]) < 0; skipped.count++)
        words_take(words);
    note_skipped(&server->reply, skipped);
}

static void obey(Server *server, const Command *command) {
    Error error;
    Words words = command->words;
    if (may_skip_words(&server->reply) && !command->fault)
        skip_to_command(server, &words);
    if (words.count == 0)
        return;
    int index = names_choose(NAMES(HANDLERS), words_take(&words), "command", &error);
    server->read_at = command->read_at;
    if (command->fault)
        error_set(&error, "%s", command->fault);
    else if (index >= 0 && run_handler(server, &HANDLERS[index], words, &error))
        return;
    server->status.has_refused = true;
    reply_note(&server->reply, "error: %s", error.text);
    if (index >= 0 && HANDLERS[index].after_refusal)
        HANDLERS[index].after_refusal(server);
}

Server *server_new(const Service *engine, ServerCallbacks callbacks) {
    Server *server = allocate(1, sizeof *server);
    server->engine = server->position.engine = engine;
    server->callbacks = callbacks;
    server->reply = reply_open(callbacks.write_line, callbacks.context);
    return server;
}

void server_free(Server *server) {
    for (Command *command; (command = inbox_take(&server->inbox));)
        command_free(command);
    position_forget(&server->position);
    reply_close(&server->reply);
    free(server);
}

void server_queue(Server *server, const char *bytes, size_t size) {
    inbox_add(&server->inbox, bytes, size);
}

bool server_is_full(const Server *server) {
    return server->inbox.queued_bytes > QUEUE_LIMIT;
}

void server_run(Server *server) {
    if (server->is_running)
        return;
    server->is_running = true;
    for (Command *command; !server->status.has_quit && (command = inbox_take(&server->inbox));) {
        obey(server, command);
        reply_send(&server->reply);
        command_free(command);
    }
    server->is_running = false;
}

void server_send(Server *server, const char *line) {
    server_queue(server, line, strlen(line));
    server_queue(server, "\n", 1);
    server_run(server);
}

ServerStatus server_status(const Server *server) {
    return server->status;
}

Reply *server_reply(Server *server) {
    return &server->reply;
}
