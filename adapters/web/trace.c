// /api/trace and /api/export: the referee replays a line. The answer is each position on the way,
// or the game in another format, whose writer needs it to be legal.
#include <stdlib.h>

#include "adapters/core/io/text/text_builder.h"
#include "adapters/core/records/game_format.h"
#include "adapters/web/pending.h"
#include "adapters/web/routes.h"

enum { MOST_TRACES = 32, MOST_STEPS = 500 };

typedef struct {
    Pending pending;
    Referee *referee;
    json_t *positions;
    const GameFormat *format; // these two are for an export
    json_t *record;
} Trace;

static void trace_clear(void *context) {
    Trace *trace = context;
    referee_free(trace->referee);
    json_decref(trace->positions);
    json_decref(trace->record);
}

static void send_export(Trace *trace) {
    TextBuilder builder;
    Error error;
    bool ok = trace->format->write(text_begin(&builder), trace->record, NULL, &error);
    char *text = text_end(&builder);
    if (ok)
        reply_json(pending_finish(&trace->pending), json_pack("{ss?}", "text", text));
    else
        refuse(pending_finish(&trace->pending), HTTP_BADREQUEST, "%s", error.text);
    free(text);
}

static void on_ruling(void *context, const char *problem) {
    Trace *trace = context;
    const Situation *situation = referee_situation(trace->referee);
    size_t ply = situation->moves.count;
    const char *move =
        ply < trace->pending.line.moves.count ? trace->pending.line.moves.at[ply] : NULL;
    if (problem) {
        refuse(pending_finish(&trace->pending), HTTP_BADREQUEST, "%s", problem);
        return;
    }
    json_array_append_new(trace->positions, position_json(situation, !move));
    if (!move && trace->format)
        send_export(trace);
    else if (!move)
        reply_json(pending_finish(&trace->pending),
                   json_pack("{sO}", "positions", trace->positions));
    else if (situation_legal(situation, move))
        future_then(referee_play(trace->referee, move), on_ruling, trace);
    else
        refuse(pending_finish(&trace->pending), HTTP_BADREQUEST, "move %zu, '%s', is not legal",
               ply + 1, move);
}

static bool start(void *context, const Site *site, const json_t *body, Error *error) {
    (void)site;
    Trace *trace = context;
    const GameLine *line = &trace->pending.line;
    int64_t count = (int64_t)line->moves.count, from = max64(count - MOST_STEPS, 0);
    if (!json_read_integer(body, "from", from, count, &from, error))
        return false;
    trace->positions = json_array();
    trace->referee = site_referee(trace->pending.engine, line);
    future_then(referee_set(trace->referee, line->start, (Words){line->moves.at, (size_t)from}),
                on_ruling, trace);
    return true;
}

static bool start_export(void *context, const Site *site, const json_t *body, Error *error) {
    Trace *trace = context;
    const char *game = trace->pending.engine->game;
    trace->format = game_format_to_write(game, json_text_or(body, "as", ""));
    if (!trace->format || !trace->pending.line.start)
        return fail(error, "an export needs a start position, and `as` a format that %s has", game);
    trace->record = json_deep_copy(body);
    return start(context, site, body, error);
}

void serve_export(const Site *site, const Request *request) {
    static const PendingKind EXPORT = {sizeof(Trace), "games are being exported", start_export,
                                       .clear = trace_clear};
    pending_start(&EXPORT, MOST_TRACES, site, request);
}

void serve_trace(const Site *site, const Request *request) {
    static const PendingKind TRACE = {sizeof(Trace), "games are being replayed", start,
                                      .clear = trace_clear};
    pending_start(&TRACE, MOST_TRACES, site, request);
}
