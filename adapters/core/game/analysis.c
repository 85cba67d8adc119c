#include "adapters/core/game/analysis.h"

#include <stdlib.h>

#include "adapters/core/io/loop.h"

enum { STOP_MS = 2000 };

struct Analyst {
    AnalysisRequest request;
    Driver *driver;
    bool searching, interrupted, ended, broken;
    Timer deadline;
};

static void end(Analyst *analyst, const char *move, const char *problem) {
    analyst->ended = true;
    analyst->broken |= problem != NULL;
    timer_cancel(&analyst->deadline);
    analyst->request.on_end(analyst->request.context, move, driver_report(analyst->driver),
                            problem);
}

static void on_deadline(void *analyst) {
    end(analyst, NULL, "the engine does not answer");
}

static void start_search(Analyst *analyst) {
    const AnalysisRequest *request = &analyst->request;
    const Option *multipv = driver_option(analyst->driver, "MultiPV");
    Error error;
    if (!engine_set_options(analyst->driver, request->options, request->which, &error) ||
        (request->player && !engine_configure(analyst->driver, request->player, NULL, &error))) {
        end(analyst, NULL, error.text);
        return;
    }
    if (multipv && request->lines > 0)
        driver_set_number(analyst->driver, "MultiPV", min64(request->lines, multipv->high));
    analyst->searching = true;
    driver_search(analyst->driver, request->fen, request->moves, &request->limits);
    if (analyst->interrupted)
        driver_interrupt(analyst->driver);
}

static void on_reply(void *context, const Reply *reply) {
    Analyst *analyst = context;
    analyst->broken |= reply->kind == REPLY_GONE;
    if (analyst->ended)
        return;
    Error problem;
    if (reply->kind == REPLY_HANDSHAKEN && !analyst->searching) {
        start_search(analyst);
    } else if (reply->kind == REPLY_INFO) {
        analyst->request.on_info(analyst->request.context, &reply->info);
    } else if (reply->kind == REPLY_BESTMOVE) {
        end(analyst, *reply->word ? reply->word : "none", NULL);
    } else if (reply->kind == REPLY_REFUSAL || reply->kind == REPLY_GONE) {
        error_set(&problem, reply->kind == REPLY_GONE ? "the engine %s" : "the engine refuses: %s",
                  reply->text);
        end(analyst, NULL, problem.text);
    }
}

Analyst *analyst_start(const AnalysisRequest *request, Error *error) {
    Analyst *analyst = allocate(1, sizeof *analyst);
    analyst->request = *request;
    timer_init(&analyst->deadline, loop_main(), on_deadline, analyst);
    timer_set(&analyst->deadline, request->deadline_ms);
    analyst->driver = request->player ? engine_start_player(request->player, request->options,
                                                            on_reply, analyst, error)
                                      : engine_start(loop_main(), request->command, "analyst",
                                                     DIALECT_UGI, on_reply, analyst, error);
    if (analyst->driver)
        return analyst;
    analyst_free(analyst);
    return NULL;
}

bool analyst_search_again(Analyst *analyst, const char *fen, Words moves, const Limits *limits) {
    if (analyst->broken)
        return false;
    analyst->ended = analyst->interrupted = false;
    timer_set(&analyst->deadline, analyst->request.deadline_ms);
    driver_new_game(analyst->driver);
    driver_search(analyst->driver, fen, moves, limits);
    return true;
}

void analyst_interrupt(Analyst *analyst) {
    if (analyst->interrupted || analyst->ended)
        return;
    analyst->interrupted = true;
    timer_set(&analyst->deadline, STOP_MS);
    if (analyst->searching)
        driver_interrupt(analyst->driver);
}

void analyst_free(Analyst *analyst) {
    if (!analyst)
        return;
    driver_stop(analyst->driver, false);
    timer_free(&analyst->deadline);
    free(analyst);
}
