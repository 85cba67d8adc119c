// A one-player instance: each agent solves it in turn, and then all are scored.
#include <math.h>

#include "adapters/core/sim/simulator.h"

static const char *outcome_of(const Run *run) {
    if (!run->walks[0].arrived)
        return run->game.detail.text[0] ? run->game.detail.text : "stuck";
    return run->walks[0].hurried ? "arrived; cut short by --movetime" : "arrived";
}

void alone_add_columns(const Measure *measure, TextTable *table) {
    measure_add_columns(measure, table, true);
    text_table_add_columns(table, "Outcome");
}

void alone_add_run(const Measure *measure, TextTable *table, const Run *run) {
    // An agent that failed has no figures: its zeros would pass for the best.
    static const Walk FAILED = {NAN, NAN, NAN, NAN};
    measure_add_walk(measure, table, is_forfeit(run->game.reason) ? &FAILED : run->walks, true, 0);
    text_table_add(table, "%s", outcome_of(run));
}

// Fails only if the whole simulation must end.
static bool run_agent(Simulator *simulator, Agent *agent, const char *fen, int64_t seed,
                      double least_cost, TextTable *results, Error *error) {
    Run run;
    if (simulator->detail != SHOW_SUMMARY)
        printf("\nAgent %s\n", agent->player.name);
    if (!show_run(simulator, &run, fen, seed, agent, NULL, error))
        return false;
    totals_add(&agent->totals, run.walks, least_cost);
    text_table_add(results, "%s", agent->player.name);
    alone_add_run(simulator->scenario->measure, results, &run);
    return true;
}

bool run_alone(Simulator *simulator, const char *fen, int64_t seed, Error *error) {
    const Measure *measure = simulator->scenario->measure;
    double least;
    if (!oracle_least_cost(simulator->solver, fen, &least, error))
        return false;
    if (isinf(least) || least == 0) {
        puts(least == 0 ? "\nThe goal is reached already." : "\nThe goal is unreachable.");
        return true;
    }
    TextTable results = {0};
    text_table_add_columns(&results, "Agent");
    alone_add_columns(measure, &results);
    bool ok = true;
    for (size_t i = 0; ok && i < simulator->agent_count; i++)
        ok = run_agent(simulator, &simulator->agents[i], fen, seed, least, &results, error);
    if (text_table_rows(&results) > 0) {
        putchar('\n');
        text_table_write_text(stdout, &results);
    }
    if (ok && !isnan(least))
        printf("The optimum is %.*f.\n", measure->decimals, least);
    text_table_free(&results);
    return ok;
}

void write_totals_alone(const Simulator *simulator) {
    TextTable totals = {0};
    text_table_add_columns(&totals, "Agent");
    measure_add_totals_columns(simulator->scenario->measure, &totals);
    for (size_t i = 0; i < simulator->agent_count; i++) {
        text_table_add(&totals, "%s", simulator->agents[i].player.name);
        measure_add_totals(simulator->scenario->measure, &totals, &simulator->agents[i].totals);
    }
    printf("\nAll %lld instances, less those with nothing to solve. Figures are means over the "
           "arrivals.\n",
           (long long)simulator->instances);
    text_table_write_text(stdout, &totals);
    text_table_free(&totals);
}
