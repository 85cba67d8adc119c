// `plywood web`: serves the page, and routes what it asks for.
#include <math.h>
#include <string.h>

#include "adapters/cli/commands.h"
#include "adapters/cli/flags.h"
#include "adapters/io/socket.h"
#include "adapters/web/analysis.h"
#include "adapters/web/assets.h"
#include "adapters/web/lobby.h"
#include "adapters/web/records.h"
#include "adapters/web/trace.h"

enum { USUAL_PORT = 7599 };

static const char *type_of(const char *name) {
    static const struct {
        const char *ending, *type;
    } TYPES[] = {{".html", "text/html; charset=utf-8"},
                 {".css", "text/css; charset=utf-8"},
                 {".js", "text/javascript; charset=utf-8"},
                 {".svg", "image/svg+xml"}};
    int index = names_find(NAMES(TYPES), strrchr(name, '.'));
    return index < 0 ? "application/octet-stream" : TYPES[index].type;
}

static void send_asset(const Request *request) {
    const char *name =
        text_equal(request->path, "/") ? "index.html" : text_after(request->path, "/");
    int index = name && !request->body ? names_find(NAMES_OF(ASSETS, ASSET_COUNT), name) : -1;
    if (index < 0)
        refuse(request->http, HTTP_NOTFOUND, "there is no such page");
    else
        reply_bytes(request->http, type_of(name), ASSETS[index].bytes, ASSETS[index].size);
}

static void send_site(const Site *site, const Request *request) {
    json_t *json = site_describe(site);
    json_object_set_new(json, "files", shelf_names());
    reply_json(request->http, json);
}

static void route(void *site, const Request *request) {
    const char *path = request->path, *room = text_after(path, "/api/games/");
    if (room)
        lobby_visit(room, request);
    else if (request->body && text_equal(path, "/api/games"))
        lobby_create(request);
    else if (request->body && text_equal(path, "/api/trace"))
        trace_request(site, request);
    else if (request->body && text_equal(path, "/api/analyse"))
        analysis_request(site, request);
    else if (text_equal(path, "/api/records"))
        shelf_request(request);
    else if (text_equal(path, "/api/site"))
        send_site(site, request);
    else
        send_asset(request);
}

static void announce(const char *host, int port) {
    bool everywhere = text_equal(host, "0.0.0.0") || text_equal(host, "::");
    host = everywhere ? LOOPBACK : host;
    printf(strchr(host, ':') ? "Plywood is at http://[%s]:%d/\n" : "Plywood is at http://%s:%d/\n",
           host, port);
    if (everywhere)
        puts("Others reach it by this machine's address. Anyone who does can start games.");
    puts("Press Ctrl-C to stop.");
    fflush(stdout);
}

// A negative port stands for the usual one if it is free, and else any.
static bool serve(Site *site, ServerSetup setup, Error *error) {
    bool any_will_do = setup.port < 0;
    setup.port = any_will_do ? USUAL_PORT : setup.port;
    Server *server = server_open(&setup, error);
    setup.port = 0;
    if (!server && !(any_will_do && (server = server_open(&setup, error))))
        return false;
    lobby_open(site);
    announce(setup.host, server_port(server));
    const bool never = false;
    loop_until(loop_main(), &never, INFINITY);
    lobby_close();
    analyses_close();
    traces_close();
    server_close(server);
    return true;
}

static bool run(Site *site, ServerSetup setup, Words files, Error *error) {
    bool ok =
        shelf_open(files, error) && site_try_engines(site, error) && serve(site, setup, error);
    shelf_close();
    return ok;
}

static int web_command(Words arguments) {
    Site site = site_new();
    ServerSetup setup = {LOOPBACK, .context = &site, .on_request = route};
    int64_t port = -1;
    const Flag flags[] = {
        {"host", "ADDRESS", "where to listen (127.0.0.1); 0.0.0.0 lets other machines in",
         TEXT_FLAG(&setup.host)},
        {"port", "N", "the port; 0 picks one (7599 if it is free)", INTEGER_FLAG(&port, 0, 65535)},
        {"allow-host", "NAME", "a name that browsers use for this machine; may repeat",
         CALL_FLAG(&setup.names, add_word)},
        {"engine", "CMD|KEY=VALUE...",
         "offer another engine; may repeat. Keys: game, name, cmd, proto, option.NAME",
         GROUP_FLAG(&site, site_engine_flag)},
        {"max-games", "N", "games at once (40)", INTEGER_FLAG(&site.max_games, 1, 1000)},
        {"max-analyses", "N", "analyses at once (8)",
         INTEGER_FLAG(&site.max_analyses, 0, MOST_ANALYSES)},
        {"max-seconds", "N", "the longest that an engine may think (10)",
         INTEGER_FLAG(&site.max_seconds, 1, 60)},
        {"hash", "MB", "each engine's memory (16)", INTEGER_FLAG(&site.hash, 1, 65536)},
        {"idle", "SECONDS", "remove a game that no page has shown for so long (3600)",
         INTEGER_FLAG(&site.idle_seconds, 1, 1e7)},
    };
    CommandLine line = {"web", "[RECORD-FILE...] [FLAG...]",
                        "Serves a page on which to play, watch and analyse the five games.\n"
                        "Record files are shown with their standings, and followed as they grow.",
                        "plywood web games.jsonl", FLAGS(flags)};
    site.options = &line.options;
    Error error;
    int status = command_line_read(&line, arguments, &error) ? STATUS_OK : STATUS_USAGE;
    setup.port = (int)port;
    if (status != STATUS_OK || !run(&site, setup, line.arguments, &error))
        status = complain(&line, &error, status == STATUS_OK ? STATUS_FAILED : status);
    site_free(&site);
    words_clear(&setup.names);
    command_line_free(&line);
    return status;
}

SUBCOMMAND(web_command, "web", NULL, "[FILE...]", "play, watch and analyse in a browser")
