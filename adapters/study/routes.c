// Every player on the same one-player problems.
#include <math.h>
#include <stdlib.h>

#include "adapters/sim/oracle.h"
#include "adapters/study/study.h"

// Returns the least costs for the caller to free, or NULL.
static double *solve_all(const Study *study, Words fens, Error *error) {
    double *least = allocate(fens.count, sizeof *least);
    Oracle *oracle = oracle_open(study->syllabus->game, &study->rules, error);
    bool ok = oracle != NULL;
    for (size_t i = 0; ok && i < fens.count; i++)
        ok = oracle_least_cost(oracle, fens.at[i], &least[i], error);
    oracle_close(oracle);
    if (ok)
        return least;
    free(least);
    return NULL;
}

static Totals walk_all(Study *study, Section *section, const Player *player, Words fens,
                       const double *least) {
    Totals totals = {0};
    WalkSetup setup = {study->referee, &study->rules, study->seed};
    Seat *seat = seat_new(player, NULL);
    bool warned = false;
    for (size_t i = 0; i < fens.count && !loop_interrupted(); i++) {
        Walk walk;
        Error problem;
        if (isinf(least[i]))
            continue;
        if (!walk_problem(&setup, seat, fens.at[i], &walk, &problem) && !warned &&
            !loop_interrupted()) {
            section_warn(section, &problem);
            warned = true;
        }
        totals_add(&totals, &walk, least[i]);
    }
    seat_free(seat);
    return totals;
}

bool study_routes(Study *study, Section *section, const Lineup *players, Words fens,
                  const Measure *measure, Error *error) {
    double *least = solve_all(study, fens, error);
    if (!least)
        return paper_add(&study->paper, section, false, error);
    section_say(section, "Problems with no route are left out. Figures are means over the problems "
                         "where the agent arrived; optimal means at the least possible cost.");
    text_table_add_column(&section->table, "Agent");
    measure_add_totals_columns(measure, &section->table);
    section->plots[0] = (Chart){section->file, "", "Mean for a problem", CHART_BARS, SCALE_LOG};
    for (const Player *player = players->at; player < players->at + players->count; player++) {
        Totals totals = walk_all(study, section, player, fens, least);
        Walk mean = totals_mean(&totals);
        text_table_add(&section->table, "%s", player->name);
        measure_add_totals(measure, &section->table, &totals);
        chart_add(&section->plots[0], player->name, "Steps", mean.steps);
        chart_add(&section->plots[0], player->name, measure->cost, mean.cost);
        chart_add(&section->plots[0], player->name, measure->nodes, mean.nodes);
    }
    free(least);
    return paper_add(&study->paper, section, !loop_interrupted() || fail(error, "interrupted"),
                     error);
}
