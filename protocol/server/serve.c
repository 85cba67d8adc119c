#include "protocol/server/serve.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "protocol/base/text.h"
#include "protocol/server/inbox.h"
#include "protocol/server/position.h"
#include "protocol/server/query.h"
#include "protocol/server/reply.h"
#include "protocol/server/unknown_words.h"

typedef struct {
    const Service *engine;
    double read_at;   // of the command being obeyed
    double idle_from; // when the last long job ended
    bool building, searching, infinite, pondering;
    bool cut_by_quit, quitting, refused;
} Session;

static Session session;

// `stop` and `quit` stay in the queue, so that they end every search asked for before them.
static Signal pending_signal(void) {
    if (!session.searching && !session.building)
        return SIGNAL_NONE;
    while (inbox_remove(URGENT_ISREADY))
        puts("readyok");
    if (session.pondering && inbox_remove(URGENT_PONDERHIT)) {
        session.pondering = false;
        return SIGNAL_PONDERHIT;
    }
    bool endless = session.infinite || session.pondering;
    if (inbox_holds(URGENT_STOP) || (endless && inbox_is_sealed()))
        return SIGNAL_STOP;
    // `build` is finished first, as a script that ends in `quit` expects.
    if (!inbox_holds(URGENT_QUIT) || session.building)
        return SIGNAL_NONE;
    session.cut_by_quit |= !endless;
    return SIGNAL_STOP;
}

Signal serve_poll(bool wait) {
    inbox_poll(false);
    Signal signal = pending_signal();
    while (wait && signal == SIGNAL_NONE) {
        inbox_poll(true);
        signal = pending_signal();
    }
    fflush(stdout);
    return signal;
}

static bool handshake(Dialect dialect) {
    reply_dialect = dialect;
    printf("id name %s " PLYWOOD_VERSION "\nid author the Plywood authors\n", session.engine->name);
    for (size_t i = 0; i < session.engine->option_count; i++)
        option_write(stdout, &session.engine->options[i]);
    printf("%sok\n", DIALECT_NAMES[dialect]);
    return true;
}

static bool on_ugi(Words words, Error *error) {
    return no_more_words(words, error) && handshake(DIALECT_UGI);
}

static bool on_uci(Words words, Error *error) {
    return no_more_words(words, error) && handshake(DIALECT_UCI);
}

bool service_set_option(const Service *service, const char *name, const char *value, Error *error) {
    Names names = NAMES_OF(service->options, service->option_count);
    int index = names_choose(names, name, "option", error);
    if (index < 0)
        return false;
    const Option *option = &service->options[index];
    int before = option->value ? *option->value : 0;
    if (!option_set(option, value, error))
        return false;
    if (option->apply || !option->value || *option->value != before)
        service->option_changed(option);
    return true;
}

static bool on_setoption(Words words, Error *error) {
    position_forget();
    if (!words_skip(&words, "name") || words.count == 0)
        return fail(error, "expected 'setoption name NAME value VALUE'");
    char *name = words_join(words_take_until(&words, "value"));
    words_skip(&words, "value");
    char *value = words_join(words);
    bool ok = service_set_option(session.engine, name, value, error);
    if (ok && text_same_name(name, "UCI_Variant") && session.engine->write_variant) {
        fputs("info string variant ", stdout);
        session.engine->write_variant(stdout);
        putchar('\n');
    }
    free(name);
    free(value);
    return ok;
}

static bool on_moves(Words words, Error *error) {
    return position_obey_moves(session.engine, words, error);
}

static bool on_position(Words words, Error *error) {
    return position_obey(session.engine, words, error);
}

static bool on_go(Words words, Error *error) {
    Limits limits;
    Words skipped = {0};
    bool parsed = limits_parse_skipping(words, &limits, may_skip_words() ? &skipped : NULL, error);
    note_skipped(skipped);
    words_clear(&skipped);
    if (!parsed || !session.engine->has_position(error))
        return false;
    session.searching = true;
    session.infinite = limits.infinite;
    session.pondering = limits.ponder;
    // A `go` that queued behind another search gets its full time.
    double asked_at = session.read_at > session.idle_from ? session.read_at : session.idle_from;
    bool ok = session.engine->go(&limits, asked_at, error);
    session.searching = session.infinite = session.pondering = false;
    session.idle_from = now_ms();
    return ok;
}

static bool on_query(Words words, Error *error) {
    const char *name = words_take(&words);
    return no_more_words(words, error) && query_answer(session.engine, name, error);
}

static bool on_picture(Words words, Error *error) {
    if (!no_more_words(words, error) || !session.engine->has_position(error))
        return false;
    session.engine->write_picture(stdout);
    fputs("Fen: ", stdout);
    session.engine->write_fen(stdout);
    putchar('\n');
    return true;
}

static bool on_eval(Words words, Error *error) {
    if (!no_more_words(words, error) || !session.engine->has_position(error))
        return false;
    session.engine->write_evaluation(stdout);
    return true;
}

static void on_isready(void) {
    // If the next command is here already, it may be a `go` whose clock is running.
    if (inbox_is_empty())
        session.engine->get_ready();
    puts("readyok");
}

static void on_newgame(void) {
    position_forget();
    session.engine->new_game();
}

static bool on_build(Words words, Error *error) {
    if (!no_more_words(words, error) || !session.engine->has_position(error))
        return false;
    session.building = true;
    session.engine->build();
    session.building = false;
    session.idle_from = now_ms();
    return true;
}

static void on_bench(void) {
    session.engine->bench();
    session.idle_from = now_ms();
}

static void on_help(void) {
    serve_write_help(stdout);
}

static void on_quit(void) {
    session.quitting = true;
}

static void on_idle_signal(void) {
}

static bool on_debug(Words words, Error *error) {
    if (!words_skip(&words, "on"))
        words_skip(&words, "off");
    return no_more_words(words, error);
}

static bool on_register(Words words, Error *error) {
    (void)words, (void)error;
    return true;
}

static void after_bad_position(void) {
    position_forget();
    session.engine->drop_position();
}

static void after_bad_go(void) {
    reply_bestmove(NULL, NULL);
}

static void after_bad_query(void) {
    puts("response none");
}

typedef struct {
    const char *name, *help;
    bool (*with_words)(Words words, Error *error);
    void (*plain)(void);
    void (*after_refusal)(void); // so that no caller hangs or gets a move for the wrong board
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

void serve_write_help(FILE *out) {
    for (size_t i = 0; i < COUNT(HANDLERS); i++)
        fprintf(out, "  %-11s %s\n", HANDLERS[i].name, HANDLERS[i].help);
}

static bool run_handler(const Handler *handler, Words words, Error *error) {
    if (handler->with_words)
        return handler->with_words(words, error);
    if (!no_more_words(words, error))
        return false;
    handler->plain();
    return true;
}

static void skip_to_command(Words *words) {
    Words skipped = {words->at, 0};
    for (; words->count > 0 && names_find(NAMES(HANDLERS), words->at[0]) < 0; skipped.count++)
        words_take(words);
    note_skipped(skipped);
}

static void obey(const Command *command) {
    Error error;
    Words words = command->words;
    if (may_skip_words() && !command->fault)
        skip_to_command(&words);
    if (words.count == 0)
        return;
    int index = names_choose(NAMES(HANDLERS), words_take(&words), "command", &error);
    session.read_at = command->read_at;
    if (command->fault)
        error_set(&error, "%s", command->fault);
    else if (index >= 0 && run_handler(&HANDLERS[index], words, &error))
        return;
    session.refused = true;
    reply_note("error: %s", error.text);
    if (index >= 0 && HANDLERS[index].after_refusal)
        HANDLERS[index].after_refusal();
}

int serve(const Service *service, Words commands) {
    session = (Session){service};
    reply_dialect = DIALECT_UGI;
    signal(SIGXFSZ, SIG_IGN); // a table that cannot be saved is reported, and not fatal
    signal(SIGPIPE, SIG_IGN); // the inbox notices a closed output, and exits quietly
    if (commands.count > 0)
        inbox_use_lines(commands);
    else if (isatty(STDIN_FILENO))
        printf("%s " PLYWOOD_VERSION ". Type 'help' for the commands.\n", service->name);
    for (Command *command; !session.quitting && (command = inbox_next());) {
        obey(command);
        command_free(command);
    }
    position_forget();
    fflush(stdout);
    if (session.cut_by_quit)
        fputs("'quit' cut a search short; leave it out to wait for the answer\n", stderr);
    return session.refused ? STATUS_FAILED : STATUS_OK;
}
