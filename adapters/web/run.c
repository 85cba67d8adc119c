// /api/run: one agent's whole run of a one-player problem, played and counted as in `plywood sim`.
#include "adapters/core/sim/simulator.h"
#include "adapters/web/pending.h"
#include "adapters/web/routes.h"

enum { SIM_SEED = 1, FORGIVEN_DELAY_MS = 30000, LONGEST_RUN_MS = 80000 };

typedef struct {
    Pending pending;
    const Measure *measure;
    Pairs options;
    Player player;
    Referee *referee;
    Seat *seat;
    Run run;
} PendingRun;

static void run_clear(void *context) {
    PendingRun *self = context;
    if (self->seat)
        run_free(&self->run);
    seat_free(self->seat);
    referee_free(self->referee);
    player_free(&self->player);
    pairs_clear(&self->options);
}

static json_t *figures_of(const PendingRun *self) {
    TextTable table = {0};
    alone_add_columns(self->measure, &table);
    alone_add_run(self->measure, &table, &self->run);
    json_t *figures = json_array();
    for (size_t i = 0; i < table.headings.count; i++)
        json_array_append_new(figures, json_pack("[oo]", json_text(table.headings.at[i]),
                                                 json_text(table.cells.at[i])));
    text_table_free(&table);
    return figures;
}

static void on_end(void *context, const char *problem) {
    PendingRun *self = context;
    if (!self->pending.http)
        return;
    if (problem)
        refuse(pending_finish(&self->pending), HTTP_BADREQUEST, "%s", problem);
    else
        reply_json(pending_finish(&self->pending),
                   json_pack("{so so}", "moves",
                             json_words(referee_situation(self->referee)->moves), "figures",
                             figures_of(self)));
}

static void give_up(void *self) {
    refuse(pending_finish(self), HTTP_SERVUNAVAIL, "the run takes too long; try plywood sim");
}

static bool start(void *context, const Site *site, const json_t *body, Error *error) {
    PendingRun *self = context;
    const GameLine *line = &self->pending.line;
    const Scenario *scenario = scenario_of(line->game);
    const char *agent = json_string_value(json_object_get(body, "agent"));
    if (!scenario)
        return fail(error, "%s has no one-player problem", line->game);
    if (!agent || !line->start || line->moves.count > 0)
        return fail(error, "a run needs an agent and a start position, and takes no moves");
    self->measure = scenario->measure;
    self->player = player_for(line->game);
    self->player.tc.movetime = 1000 * site->max_seconds;
    self->player.tc.margin = self->player.tc.starttime = FORGIVEN_DELAY_MS;
    player_rename(&self->player, agent);
    pairs_set(&self->player.options, "Agent", agent, "");
    site_engine_options(site, line, &self->options);
    self->referee = site_referee(self->pending.engine, line);
    self->seat = seat_new(&self->player, NULL);
    RunSetup setup = {self->referee, &self->options, SIM_SEED};
    future_then(run_start(&self->run, &setup, line->start, self->seat, NULL), on_end, self);
    timer_set(&self->pending.timer, LONGEST_RUN_MS);
    return true;
}

void serve_run(const Site *site, const Request *request) {
    static const PendingKind RUN = {sizeof(PendingRun), "agents are running", start, give_up,
                                    run_clear};
    pending_start(&RUN, site->max_analyses, site, request);
}
