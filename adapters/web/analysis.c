// /api/analyse: an engine's best lines, streamed while it thinks. Hanging up stops it.
#include <stdlib.h>

#include "adapters/core/game/engine.h"
#include "adapters/web/pending.h"
#include "adapters/web/routes.h"

enum { MOST_LINES = 400, LINES_IN_FULL = 5, REPORT_MS = 150, GRACE_MS = 20000 };

typedef struct {
    Pending pending;
    Pairs options;
    Engine *engine;
    json_t *report;
    json_t *round; // the lines since the last best one
    bool changed;
} Analysis;

static void analysis_clear(void *context) {
    Analysis *analysis = context;
    engine_free(analysis->engine);
    pairs_clear(&analysis->options);
    json_decref(analysis->report);
    json_decref(analysis->round);
}

static void send_report(const Analysis *analysis) {
    char *line = record_format(analysis->report);
    stream_send(analysis->pending.http, line);
    free(line);
}

static void send_news(void *context) {
    Analysis *analysis = context;
    if (analysis->changed)
        send_report(analysis);
    analysis->changed = false;
    timer_set(&analysis->pending.timer, REPORT_MS);
}

static void on_reply(void *context, const Reply *reply) {
    Analysis *analysis = context;
    const Info *info = &reply->info;
    if (reply->kind != REPLY_INFO)
        return;
    size_t rank = (size_t)max64(info->multipv, 1) - 1;
    if (info->nodes != NO_LIMIT)
        json_object_set_new(analysis->report, "nodes", json_integer(info->nodes));
    analysis->changed = true;
    if (info->pv.count > 0 && rank == 0) {
        json_decref(analysis->round);
        analysis->round = json_array();
    }
    if (info->pv.count == 0 || rank != json_array_size(analysis->round) || rank >= MOST_LINES)
        return;
    Words pv = {info->pv.at, rank < LINES_IN_FULL ? info->pv.count : 1};
    json_t *score = info->score_kind == SCORE_ABSENT ? NULL : json_score(info);
    json_array_append_new(analysis->round, json_pack("{sI so so*}", "depth", info->depth, "pv",
                                                     json_words(pv), "score", score));
    // Values from two depths cannot be compared, so a round shows only when it is whole.
    if (rank + 1 >= json_array_size(json_object_get(analysis->report, "lines")))
        json_object_set(analysis->report, "lines", analysis->round);
}

// The last report has either `best` or `error`.
static void on_end(void *context, const char *problem) {
    Analysis *analysis = context;
    const Driver *driver = analysis->engine->driver;
    const char *move = problem ? NULL : driver->reply.word;
    json_object_set_new(analysis->report, move ? "best" : "error",
                        json_text(!move   ? problem
                                  : *move ? move
                                          : "none"));
    if (move && analysis->engine->search.limits.solve)
        json_object_set_new(analysis->report, "verdict", json_text(driver->report.verdict));
    send_report(analysis);
    stream_end(pending_finish(&analysis->pending));
}

static bool start(void *context, const Site *site, const json_t *body, Error *error) {
    Analysis *analysis = context;
    const GameLine *line = &analysis->pending.line;
    EngineSetup setup = {analysis->pending.engine->player.command, .defaults = &analysis->options,
                         .multipv = 1, .on_reply = on_reply, analysis};
    SearchRequest request = {line->start, line->moves, limits_none()};
    Limits *limits = &request.limits;
    int64_t level = 0, seed = -1; // with a level, the engine plays as in a game
    limits->movetime = 1000 * site->max_seconds;
    limits->solve = json_is_true(json_object_get(body, "solve"));
    if (!json_read_integer(body, "lines", 1, MOST_LINES, &setup.multipv, error) ||
        !json_read_integer(body, "movetime", 1, limits->movetime, &limits->movetime, error) ||
        !json_read_integer(body, "level", 1, HIGHEST_LEVEL, &level, error) ||
        !json_read_integer(body, "seed", 0, INT32_MAX, &seed, error))
        return false;
    if (!level)
        pairs_set(&analysis->options, "OwnBook", "false", ""); // a book move has no score
    site_engine_options(site, line, &analysis->options);
    if (level)
        pairs_set_number(&analysis->options, "Level", level);
    if (seed >= 0)
        pairs_set_number(&analysis->options, "Seed", seed);
    const char *agent = json_string_value(json_object_get(body, "agent"));
    if (agent) // the driver sends nothing but one of the engine's own choices
        pairs_set(&analysis->options, "Agent", agent, "");
    analysis->report = json_pack("{s[]}", "lines");
    timer_set(&analysis->pending.timer, REPORT_MS);
    analysis->engine = engine_new(&setup);
    Future *search = engine_search(analysis->engine, &request, (double)limits->movetime + GRACE_MS);
    if (search->failed)
        return fail(error, "%s", search->error.text);
    future_then(search, on_end, analysis);
    return true;
}

void serve_analysis(const Site *site, const Request *request) {
    static const PendingKind ANALYSIS = {sizeof(Analysis), "analyses are running", start, send_news,
                                         analysis_clear};
    // Analyses must not crowd out the games, so an engine's move counts as a game.
    static const PendingKind MOVE = {sizeof(Analysis), "games are being played", start, send_news,
                                     analysis_clear};
    bool is_move = json_object_get(request->body, "level") != NULL;
    if (pending_start(is_move ? &MOVE : &ANALYSIS, is_move ? site->max_games : site->max_analyses,
                      site, request))
        stream_start(request->http);
}
