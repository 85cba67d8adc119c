#include "adapters/web/trace.h"

enum { MOST_TRACES = 32, MOST_STEPS = 500 };

typedef struct {
    Held held;
    Line line;
    Referee *referee; // NULL while the place is free
    json_t *positions;
    Timer ending;
} Trace;

static Trace traces[MOST_TRACES];

json_t *position_json(const Situation *situation, bool with_moves) {
    json_t *json =
        json_pack("{so si ss so}", "fen", json_text(situation->fen), "side", situation->side,
                  "result", RESULT_NAMES[situation->result], "count", json_text(situation->score));
    if (with_moves)
        json_object_set_new(json, "legal", json_words(situation->legal));
    return json;
}

static void trace_free(void *context) {
    Trace *trace = context;
    referee_free(trace->referee);
    line_free(&trace->line);
    json_decref(trace->positions);
    timer_free(&trace->ending);
    *trace = (Trace){0};
}

static void on_ruling(void *context, const char *problem) {
    Trace *trace = context;
    const Situation *situation = referee_situation(trace->referee);
    size_t ply = situation->moves.count;
    const char *move = ply < trace->line.moves.count ? trace->line.moves.at[ply] : NULL;
    if (!problem)
        json_array_append_new(trace->positions, position_json(situation, !move));
    if (!problem && move && situation_legal(situation, move)) {
        referee_play(trace->referee, move);
        return;
    }
    Http *http = held_release(&trace->held);
    if (problem)
        refuse(http, HTTP_BADREQUEST, "%s", problem);
    else if (move)
        refuse(http, HTTP_BADREQUEST, "move %zu, '%s', is not legal", ply + 1, move);
    else
        reply_json(http, json_pack("{sO}", "positions", trace->positions));
    referee_listen(trace->referee, NULL, NULL);
    timer_set(&trace->ending, 0); // not from inside the referee's own call
}

void trace_request(const Site *site, const Request *request) {
    Trace *trace = traces;
    while (trace < traces + MOST_TRACES && trace->referee)
        trace++;
    if (trace == traces + MOST_TRACES) {
        refuse(request->http, HTTP_BUSY, "%d games are being replayed; try again", MOST_TRACES);
        return;
    }
    Error error;
    Line *line = &trace->line;
    const SiteEngine *engine = site_read_line(site, request->body, line, &error);
    int64_t count = (int64_t)line->moves.count, from = max64(count - MOST_STEPS, 0);
    if (!engine || !json_read_integer(request->body, "from", from, count, &from, &error)) {
        refuse(request->http, HTTP_BADREQUEST, "%s", error.text);
        line_free(line);
        return;
    }
    trace->positions = json_array();
    trace->referee = referee_new(loop_main(), engine->player.command, &line->rules);
    timer_init(&trace->ending, loop_main(), trace_free, trace);
    held_take(&trace->held, request->http, trace_free, trace);
    referee_listen(trace->referee, on_ruling, trace);
    referee_set(trace->referee, line->start, (Words){line->moves.at, (size_t)from});
}

void traces_close(void) {
    for (Trace *trace = traces; trace < traces + MOST_TRACES; trace++) {
        if (trace->held.http)
            refuse(held_release(&trace->held), HTTP_SERVUNAVAIL, "the server is closing");
        if (trace->referee)
            trace_free(trace);
    }
}
