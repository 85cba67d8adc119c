// /api/analyse: an engine searches a position, and its lines are streamed to the page.
#include "adapters/cli/shell.h"
#include "adapters/web/job.h"
#include "adapters/web/routes.h"
#include "protocol/base/text.h"
#include "protocol/client/driver.h"

enum { MOST_LINES = 400, LINES_IN_FULL = 5, REPORT_MS = 150, GRACE_MS = 20000 };

typedef struct {
    Job job;
    Line line;
    Pairs options;
    Limits limits;
    Driver *driver;
    json_t *report;
    json_t *round; // the lines since the last best one
    bool changed;
    double give_up_at;
    Timer tick;
} Analysis;

static void analysis_clear(void *context) {
    Analysis *analysis = context;
    driver_stop(analysis->driver, false);
    line_free(&analysis->line);
    pairs_clear(&analysis->options);
    json_decref(analysis->report);
    json_decref(analysis->round);
    timer_free(&analysis->tick);
}

// The last report has either `best` or `error`.
static void finish(Analysis *analysis, const char *key, const char *text) {
    json_object_set_new(analysis->report, key, json_text(text));
    Http *http = job_finish(&analysis->job);
    stream_send(http, json_incref(analysis->report));
    evhttp_send_reply_end(http);
    driver_stop(analysis->driver, false);
    analysis->driver = NULL;
    timer_cancel(&analysis->tick);
}

static void on_tick(void *context) {
    Analysis *analysis = context;
    if (now_ms() > analysis->give_up_at) {
        finish(analysis, "error", "the engine does not answer");
        return;
    }
    if (analysis->changed)
        stream_send(analysis->job.http, json_incref(analysis->report));
    analysis->changed = false;
    timer_set(&analysis->tick, REPORT_MS);
}

static json_t *line_json(const Info *info) {
    json_t *line = json_pack("{sI so}", "depth", info->depth, "pv", json_words(info->pv));
    if (info->score_kind != SCORE_ABSENT)
        json_object_set_new(line, "score", json_score(info));
    return line;
}

static void note_info(Analysis *analysis, Words words) {
    Info info = info_none();
    info_parse(words, DIALECT_UGI, &info);
    size_t rank = (size_t)max64(info.multipv, 1) - 1;
    if (info.nodes != NO_LIMIT)
        json_object_set_new(analysis->report, "nodes", json_integer(info.nodes));
    analysis->changed = true;
    if (info.pv.count > 0 && rank == 0) {
        json_decref(analysis->round);
        analysis->round = json_array();
    }
    if (info.pv.count == 0 || rank != json_array_size(analysis->round) || rank >= MOST_LINES)
        return;
    if (rank >= LINES_IN_FULL)
        info.pv.count = 1;
    json_array_append_new(analysis->round, line_json(&info));
    // Values from two depths cannot be compared, so a round shows only when it is whole.
    if (rank + 1 >= json_array_size(json_object_get(analysis->report, "lines")))
        json_object_set(analysis->report, "lines", analysis->round);
}

static void start_search(Analysis *analysis) {
    Error error;
    for (size_t i = 0; i < analysis->options.count; i++) {
        const Pair *option = &analysis->options.at[i];
        if (driver_option(analysis->driver, option->name) &&
            !driver_set_option(analysis->driver, option->name, option->value, &error)) {
            finish(analysis, "error", error.text);
            return;
        }
    }
    driver_position(analysis->driver, analysis->line.start, analysis->line.moves);
    driver_go(analysis->driver, &analysis->limits);
}

static void on_reply(void *context, const Reply *reply) {
    Analysis *analysis = context;
    if (reply->kind == REPLY_HANDSHAKEN)
        start_search(analysis);
    else if (reply->kind == REPLY_INFO)
        note_info(analysis, reply->words);
    else if (reply->kind == REPLY_SOLVED)
        json_object_set_new(analysis->report, "verdict", json_text(reply->text));
    else if (reply->kind == REPLY_BESTMOVE)
        finish(analysis, "best", reply->words.count ? reply->words.at[0] : "none");
    else if (reply->kind == REPLY_REFUSAL || reply->kind == REPLY_GONE)
        finish(analysis, "error", reply->text);
}

static bool read_request(Analysis *analysis, const Site *site, const json_t *body, Error *error) {
    const SiteEngine *engine = site_read_line(site, body, &analysis->line, error);
    const char *agent = json_string_value(json_object_get(body, "agent"));
    int64_t lines = 1, longest = 1000 * site->max_seconds;
    analysis->limits = limits_none();
    analysis->limits.movetime = longest;
    analysis->limits.solve = json_is_true(json_object_get(body, "solve"));
    if (!engine || !json_read_integer(body, "lines", 1, MOST_LINES, &lines, error) ||
        !json_read_integer(body, "movetime", 1, longest, &analysis->limits.movetime, error))
        return false;
    site_engine_options(site, &analysis->line, &analysis->options);
    pairs_set_number(&analysis->options, "MultiPV", lines);
    if (agent) // the driver sends nothing but one of the engine's own choices
        pairs_set(&analysis->options, "Agent", agent, "");
    Words argv = {0};
    if (command_split(engine->player.command, &argv, error))
        analysis->driver =
            driver_start(loop_main(), argv.at, "analyst", DIALECT_UGI, on_reply, analysis, error);
    words_clear(&argv);
    return analysis->driver != NULL;
}

void serve_analysis(const Site *site, const Request *request) {
    static const JobKind ANALYSIS = {sizeof(Analysis), "analyses are running", analysis_clear};
    Analysis *analysis = job_new(&ANALYSIS, site->max_analyses, request->http);
    if (!analysis)
        return;
    Error error;
    analysis->report = json_pack("{s[]}", "lines");
    timer_init(&analysis->tick, loop_main(), on_tick, analysis);
    if (!read_request(analysis, site, request->body, &error)) {
        refuse(job_finish(&analysis->job), HTTP_BADREQUEST, "%s", error.text);
        return;
    }
    analysis->give_up_at = now_ms() + (double)analysis->limits.movetime + GRACE_MS;
    timer_set(&analysis->tick, REPORT_MS);
    stream_start(request->http);
}
