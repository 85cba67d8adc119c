// The engine as a library, driven in this process with no pipes and no threads.
#include "protocol/base/text.h"
#include "protocol/server/server.h"
#include "tests/engines/core/fixture.h"

typedef struct {
    Server *server;
    Words heard;
    Words script; // sent one at a time, whenever a search asks for input
} Caller;

static Caller caller;

static void hear(void *context, const char *line) {
    words_append(&((Caller *)context)->heard, line);
}

static bool send_next(void *context, bool wait) {
    Caller *self = context;
    ck_assert_msg(self->script.count > 0 || !wait, "it waits for input that it has been sent");
    if (self->script.count > 0)
        server_send(self->server, words_take(&self->script));
    return true;
}

static void start(bool (*read_input)(void *context, bool wait)) {
    caller.server = server_new(engine_service, (ServerCallbacks){hear, read_input, &caller});
}

// The place of the first line that starts so, or -1.
static int place_of(const char *prefix) {
    for (size_t i = 0; i < caller.heard.count; i++)
        if (text_after(caller.heard.at[i], prefix))
            return (int)i;
    return -1;
}

static const char *last_line(void) {
    ck_assert_uint_gt(caller.heard.count, 0);
    return caller.heard.at[caller.heard.count - 1];
}

TEST(a_line_goes_in_and_its_answer_comes_out) {
    start(NULL);
    server_send(caller.server, "ugi");
    ck_assert_int_eq(place_of("id name"), 0);
    ck_assert_str_eq(last_line(), "ugiok");
    server_send(caller.server, "go nodes 20");
    const char *move = text_after(last_line(), "bestmove ");
    ck_assert_int_ne(legal_move_named(position_of("startpos"), move, &(Error){0}), NO_MOVE);
    server_send(caller.server, "d");
    ck_assert_str_eq(text_after(last_line(), "Fen: "), fen_of(position_of("startpos")));
    ck_assert(!caller.server->has_refused);
    server_send(caller.server, "query nonsense");
    ck_assert_str_eq(last_line(), "response none");
    ck_assert(caller.server->has_refused);
    server_free(caller.server);
}

TEST(a_search_asks_its_caller_for_input) {
    static char *SCRIPT[] = {"query game", "isready", "stop"};
    caller.script = (Words){SCRIPT, COUNT(SCRIPT)};
    start(send_next);
    server_send(caller.server, "go infinite");
    ck_assert_int_ge(place_of("readyok"), 0);
    ck_assert_int_lt(place_of("readyok"), place_of("bestmove"));
    ck_assert_int_eq(place_of("response"), place_of("bestmove") + 1);
    server_free(caller.server);
}

TEST(an_endless_search_ends_if_no_input_can_come) {
    start(NULL);
    server_send(caller.server, "go infinite");
    ck_assert_ptr_nonnull(text_after(last_line(), "bestmove "));
    server_free(caller.server);
}

TEST(bytes_may_come_in_any_pieces_and_nothing_follows_quit) {
    start(NULL);
    for (const char *byte = "query p1turn\r\nquit\nquery game\n"; *byte; byte++) {
        server_queue(caller.server, byte, 1);
        server_run(caller.server);
    }
    ck_assert_uint_eq(caller.heard.count, 1);
    ck_assert_str_eq(last_line(), "response true");
    ck_assert(caller.server->has_quit);
    server_free(caller.server);
}
