// In a site without a server, a request is a call from page/local/routes_worker.js.
#include <stdlib.h>

#include "adapters/core/cli/commands.h"
#include "adapters/core/game/engine.h"
#include "adapters/web/assets.h"
#include "adapters/web/routes.h"
#include "protocol/os/host.h"
#include "protocol/os/memory_stream.h"

FROM_HOST(answer) void host_answer(int id, int status, const char *text, bool is_last);

struct evhttp_request {
    int id;
    const char *bytes; // of the body, while the route is being called
    size_t size;
    HangUp *hang_up;
    Http *next;
};

const char *const GAMES_WITH_MODULES[] = {NULL}; // the host names the games

static Site site;
static Http *unanswered;

// The link to it in the list of the unanswered; that is NULL if there is none.
static Http **link_to(int id) {
    Http **link = &unanswered;
    while (*link && (*link)->id != id)
        link = &(*link)->next;
    return link;
}

static void forget(Http *http) {
    *link_to(http->id) = http->next;
    free(http);
}

const char *query_text(const Request *request, const char *name) {
    const char *text = json_string_value(json_object_get(request->query, name));
    return text ? text : "";
}

FILE *request_open_body(const Request *request) {
    return request->http->size ? memory_reader(request->http->bytes, request->http->size) : NULL;
}

void reply_bytes(Http *http, int status, const char *type, const void *bytes, size_t size) {
    (void)type, (void)size; // it is JSON, and ends with a 0
    host_answer(http->id, status, bytes, true);
    forget(http);
}

void stream_start(Http *http) {
    (void)http;
}

void stream_send(Http *http, const char *line) {
    host_answer(http->id, HTTP_OK, line, false);
}

void stream_end(Http *http) {
    reply_bytes(http, HTTP_OK, "", "", 0);
}

void on_hang_up(Http *http, HangUp *hang_up) {
    http->hang_up = hang_up;
}

// There is no command line, so the linker can drop the subcommands.
void subcommand_register(const Subcommand *command) {
    (void)command;
}

static Process *launch(const Player *player, const Pairs *rules, ProcessSetup setup, Error *error) {
    (void)rules;
    return process_start(NULL, (char *[]){(char *)player->command, NULL}, &setup, error);
}

// `rules` has the names of the options that a request may set.
FOR_HOST(add_game) void add_game(const char *game, const char *rules, bool has_module) {
    if (!site.games) {
        static const Pairs NO_OPTIONS;
        site = site_new();
        site.options = &NO_OPTIONS;
        launch_player = launch;
    }
    SiteEngine *engine = site_add_engine(&site, game);
    engine->rules = words_split(rules);
    engine->has_module = has_module;
}

// `query` and `body` are JSON objects, and `upload` is a file's bytes.
FOR_HOST(serve)
void serve(int id, const char *path, const char *query, const char *body, const char *upload,
           size_t size) {
    Http *http = allocate(1, sizeof *http);
    *http = (Http){id, upload, size, .next = unanswered};
    unanswered = http;
    Request request = {http, path, json_loads(query, 0, NULL), json_loads(body, 0, NULL)};
    if (!json_is_object(request.body))
        refuse(http, HTTP_BADREQUEST, "the body must be a JSON object");
    else if (!serve_without_room(&site, &request))
        refuse(http, HTTP_NOTFOUND, "that needs a server: run `plywood web`");
    json_decref(request.query);
    json_decref(request.body);
}

FOR_HOST(hang_up) void hang_up(int id) {
    Http *http = *link_to(id);
    if (!http)
        return;
    http->hang_up->ring(http->hang_up->context);
    forget(http);
}
