// `plywood web`: serves the page, and routes what it asks for.
#include <math.h>
#include <string.h>

#include "adapters/core/analysis/marks.h"
#include "adapters/core/cli/commands.h"
#include "adapters/core/cli/flags.h"
#include "adapters/core/io/socket.h"
#include "adapters/web/assets.h"
#include "adapters/web/http.h"
#include "adapters/web/pending.h"
#include "adapters/web/routes.h"

enum { USUAL_PORT = 7599, MOST_ANALYSES = 64 };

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

// A file is served at its path below adapters/, and those of web/page at the top too.
static void serve_asset(const Request *request) {
    const char *path = text_equal(request->path, "/") ? "/index.html" : request->path;
    for (const Asset *asset = ASSETS; asset->path && !request->body; asset++) {
        const char *own = text_after(asset->path, "/web/page");
        if (text_equal(path, asset->path) || (own && text_equal(path, own))) {
            reply_bytes(request->http, HTTP_OK, type_of(path), asset->bytes, asset->size);
            return;
        }
    }
    refuse(request->http, HTTP_NOTFOUND, "there is no such page");
}

// The worst first.
static json_t *marks_json(void) {
    json_t *marks = json_array();
    for (const MarkRule *rule = &MARK_RULES[MOVE_BLUNDER]; rule->name; rule--)
        json_array_append_new(marks,
                              json_pack("{ss ss ss sf sf sf}", "name", rule->name, "plural",
                                        rule->plural, "sign", rule->sign, "share", rule->share,
                                        "least", rule->least, "most", rule->most));
    return marks;
}

static void serve_site(const Site *site, const Request *request) {
    json_t *engines = json_array(), *assets = json_array();
    for (const SiteEngine *each = site->engines; each < site->engines + site->engine_count; each++)
        json_array_append_new(engines, json_pack("{so so sb sb}", "game", json_text(each->game),
                                                 "name", json_text(each->player.name), "levels",
                                                 each->has_levels, "other", !each->is_own));
    for (const Asset *asset = ASSETS; asset->path; asset++)
        json_array_append_new(assets, json_string(asset->path));
    reply_json(request->http, json_pack("{sO so so so so sI}", "games", site->games, "marks",
                                        marks_json(), "engines", engines, "assets", assets, "files",
                                        records_names(), "seconds", (json_int_t)site->max_seconds));
}

static void route(void *site, const Request *request) {
    if (text_equal(request->path, "/api/site"))
        serve_site(site, request);
    else if (text_equal(request->path, "/api/games") && request->body)
        serve_new_game(site, request);
    else if (text_after(request->path, "/api/games/"))
        serve_game(request);
    else if (!serve_without_room(site, request))
        serve_asset(request);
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
static bool serve(ServerSetup setup, Error *error) {
    bool any_will_do = setup.port < 0;
    setup.port = any_will_do ? USUAL_PORT : setup.port;
    int port = server_open(&setup, error);
    setup.port = 0;
    if (!port && !(any_will_do && (port = server_open(&setup, error))))
        return false;
    announce(setup.host, port);
    loop_until(loop_main(), &(bool){false}, INFINITY);
    lobby_close();
    pending_close_all();
    server_close();
    return true;
}

static int web_command(Words arguments) {
    Site site = site_new();
    ServerSetup setup = {LOOPBACK, .upload_path = "/api/import", .context = &site,
                         .on_request = route};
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
    CommandLine line = {
        "web", "[RECORD-FILE...] [FLAG...]",
        "Serves a page on which to play, watch and analyse the games.\n"
        "Record files are shown with their standings, and followed as they grow. SGF opens too.",
        "plywood web games.jsonl", FLAGS(flags)};
    site.options = &line.options;
    Error error;
    bool valid = command_line_read(&line, arguments, &error);
    setup.port = (int)port;
    bool ok = valid && records_open(line.arguments, &error) && site_try_engines(&site, &error) &&
              serve(setup, &error);
    int status = command_status(&line, valid, ok, &error);
    records_close();
    site_free(&site);
    words_clear(&setup.names);
    command_line_free(&line);
    return status;
}

SUBCOMMAND(web_command, "web", NULL, "[FILE...]", "play, watch and analyse in a browser")
