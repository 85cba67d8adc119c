// Every player on the same one-player problems.
#include <math.h>
#include <stdlib.h>

#include "adapters/commands/study/study.h"

Walk study_walk(Study *study, Section *section, Seat *seat, const char *fen) {
    Run run;
    RunSetup setup = {study->referee, &study->settings.rules, study->settings.seed};
    await(run_start(&run, &setup, fen, seat, NULL), &(Error){0});
    run_free(&run);
    if (section && run.game.detail.text[0])
        section_warn(section, run.game.detail.text);
    return run.walks[0];
}

// Only a player's first failure gets a warning.
static Totals walk_all(Study *study, Section *section, const Player *player, Words fens,
                       const double *least) {
    Totals totals = {0};
    Seat *seat = seat_new(player, NULL);
    for (size_t i = 0; i < fens.count && !loop_interrupted(); i++) {
        if (isinf(least[i]))
            continue;
        Walk walk = study_walk(study, section, seat, fens.at[i]);
        totals_add(&totals, &walk, least[i]);
        section = seat->faulted ? NULL : section;
    }
    seat_free(seat);
    return totals;
}

bool study_routes(Study *study, Section *section, const Lineup *players, Words fens,
                  const Measure *measure, Error *error) {
    double *least = allocate(fens.count, sizeof *least);
    bool ok = true;
    for (size_t i = 0; ok && i < fens.count; i++)
        ok = oracle_least_cost(study->solver, fens.at[i], &least[i], error);
    section_say(section, "Problems with no route are left out. Figures are means over the problems "
                         "where the agent arrived; optimal means at the least possible cost.");
    text_table_add_columns(&section->table, "Agent");
    measure_add_totals_columns(measure, &section->table);
    section->charts[0] = (Chart){section->file, "", "Mean for a problem", CHART_BARS, SCALE_LOG};
    for (const Player *player = players->at; ok && player < players->at + players->count;
         player++) {
        Totals totals = walk_all(study, section, player, fens, least);
        Walk mean = totals_mean(&totals);
        text_table_add(&section->table, "%s", player->name);
        measure_add_totals(measure, &section->table, &totals);
        chart_add(&section->charts[0], player->name, "Steps", mean.steps);
        chart_add(&section->charts[0], player->name, measure->cost, mean.cost);
        chart_add(&section->charts[0], player->name, measure->nodes, mean.nodes);
    }
    free(least);
    return report_add(&study->report, section, ok, error);
}
