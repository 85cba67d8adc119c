// /api/run: one agent's whole run of a one-player problem, played and counted as in `plywood sim`.
#include "adapters/core/sim/simulator.h"
#include "adapters/web/job.h"
#include "adapters/web/routes.h"

enum { SIM_SEED = 1, FORGIVEN_DELAY_MS = 30000, LONGEST_RUN_MS = 80000 };

typedef struct {
    Job job;
    const Measure *measure;
    Pairs options;
    Player player;
    Referee *referee;
    Seat *seat;
    Run run;
} RunJob;

static void run_job_clear(void *context) {
    RunJob *job = context;
    if (job->seat)
        run_free(&job->run);
    seat_free(job->seat);
    referee_free(job->referee);
    player_free(&job->player);
    pairs_clear(&job->options);
}

static json_t *figures_of(const RunJob *job) {
    TextTable table = {0};
    alone_add_columns(job->measure, &table);
    alone_add_run(job->measure, &table, &job->run);
    json_t *figures = json_array();
    for (size_t i = 0; i < table.headings.count; i++)
        json_array_append_new(figures, json_pack("[oo]", json_text(table.headings.at[i]),
                                                 json_text(table.cells.at[i])));
    text_table_free(&table);
    return figures;
}

static void on_end(void *context, const char *problem) {
    RunJob *job = context;
    if (!job->job.http)
        return;
    if (problem)
        refuse(job_finish(&job->job), HTTP_BADREQUEST, "%s", problem);
    else
        reply_json(job_finish(&job->job),
                   json_pack("{so so}", "moves", json_words(referee_situation(job->referee)->moves),
                             "figures", figures_of(job)));
}

static void give_up(void *job) {
    refuse(job_finish(job), HTTP_SERVUNAVAIL, "the run takes too long; try plywood sim");
}

static bool start(void *context, const Site *site, const json_t *body, Error *error) {
    RunJob *job = context;
    const GameLine *line = &job->job.line;
    const Scenario *scenario = scenario_of(line->game);
    const char *agent = json_string_value(json_object_get(body, "agent"));
    if (!scenario)
        return fail(error, "%s has no one-player problem", line->game);
    if (!agent || !line->start || line->moves.count > 0)
        return fail(error, "a run needs an agent and a start position, and takes no moves");
    job->measure = scenario->measure;
    job->player = player_for(line->game);
    job->player.tc.movetime = 1000 * site->max_seconds;
    job->player.tc.margin = job->player.tc.starttime = FORGIVEN_DELAY_MS;
    player_rename(&job->player, agent);
    pairs_set(&job->player.options, "Agent", agent, "");
    site_engine_options(site, line, &job->options);
    job->referee = site_referee(job->job.engine, line);
    job->seat = seat_new(&job->player, NULL);
    RunSetup setup = {job->referee, &job->options, SIM_SEED};
    future_then(run_start(&job->run, &setup, line->start, job->seat, NULL), on_end, job);
    timer_set(&job->job.timer, LONGEST_RUN_MS);
    return true;
}

void serve_run(const Site *site, const Request *request) {
    static const JobKind RUN = {sizeof(RunJob), "agents are running", start, give_up,
                                run_job_clear};
    job_start(&RUN, site->max_analyses, site, request);
}
