#include "protocol/server/server.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/base/text.h"

enum { QUEUE_LIMIT = 2 << 20 };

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
    server->quit_cut_search |= !endless;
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

// A `go` that queued behind a long job gets its full time.
void server_end_work(Server *server) {
    server->work = (Work){0};
    server->asked_at = now_ms();
}

void server_write_help(const Service *engine, FILE *out) {
    for (size_t i = 0; i < engine->handler_count; i++)
        fprintf(out, "  %-11s %s\n", engine->handlers[i].name, engine->handlers[i].help);
}

static bool run_handler(Server *server, const Handler *handler, Words words, Error *error) {
    if (handler->with_words)
        return handler->with_words(server, words, error);
    if (!no_more_words(&server->reply, words, error) ||
        (handler->needs_position && !server->engine->has_position(error)))
        return false;
    if (handler->plain)
        handler->plain(server);
    return true;
}

static void skip_to_command(Server *server, Names commands, Words *words) {
    Words skipped = {words->at, 0};
    for (; words->count > 0 && names_find(commands, words->at[0]) < 0; skipped.count++)
        words_take(words);
    note_skipped(&server->reply, skipped);
}

static void obey(Server *server, const Command *command) {
    Error error;
    Words words = command->words;
    const Handler *handlers = server->engine->handlers;
    Names commands = NAMES_OF(handlers, server->engine->handler_count);
    if (may_skip_words(&server->reply) && !command->fault)
        skip_to_command(server, commands, &words);
    if (words.count == 0)
        return;
    int index = names_choose(commands, words_take(&words), "command", &error);
    server->asked_at = fmax(server->asked_at, command->read_at);
    if (command->fault)
        error_set(&error, "%s", command->fault);
    else if (index >= 0 && run_handler(server, &handlers[index], words, &error))
        return;
    server->has_refused = true;
    reply_note(&server->reply, "error: %s", error.text);
    if (index >= 0 && handlers[index].after_refusal)
        handlers[index].after_refusal(server);
}

Server *server_new(const Service *engine, ServerCallbacks callbacks) {
    Server *server = allocate(1, sizeof *server);
    server->engine = engine;
    server->callbacks = callbacks;
    MemoryStream *stream = memory_stream_open();
    server->reply =
        (ReplyWriter){DIALECT_UGI, stream->file, stream, callbacks.write_line, callbacks.context};
    return server;
}

void server_free(Server *server) {
    for (Command *command; (command = inbox_take(&server->inbox));)
        command_free(command);
    memory_stream_close(server->reply.stream);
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
    for (Command *command; !server->has_quit && (command = inbox_take(&server->inbox));) {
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
