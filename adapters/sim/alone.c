// A one-player instance: each agent solves it in turn, and then all are scored.
#include <math.h>
#include <stdlib.h>

#include "adapters/sim/simulator.h"

static void on_step(void *context, const Answer *answer) {
    Simulator *simulator = context;
    const Measure *measure = simulator->scenario->measure;
    const Situation *situation = referee_situation(simulator->referee);
    char *before = text_format("Step %zu: ", situation->moves.count);
    char *after = answer->info.nodes == NO_LIMIT
                      ? text_format("  %s %s", measure->cost, situation->score)
                      : text_format("  %s %s  %s +%lld", measure->cost, situation->score,
                                    measure->nodes, (long long)answer->info.nodes);
    viewer_step(&simulator->viewer, situation, before, after);
    free(before);
    free(after);
}

static const char *outcome_of(const Walk *walk) {
    return !walk->arrived  ? "stuck"
           : walk->hurried ? "arrived; cut short by --movetime"
                           : "arrived";
}

// Fails only if the whole run must end.
static bool run_actor(Simulator *simulator, Actor *actor, const char *fen, int64_t seed,
                      double least_cost, TextTable *results, Error *error) {
    const Situation *situation = referee_situation(simulator->referee);
    WalkSetup setup = {simulator->referee, &simulator->rules, seed, simulator, on_step};
    Walk walk;
    if (simulator->viewer.detail != SHOW_SUMMARY)
        printf("\nAgent %s\n", actor->player.name);
    viewer_begin(&simulator->viewer, situation, actor->is_person);
    bool ok = walk_problem(&setup, actor->seat, fen, &walk, error);
    if (loop_interrupted() || actor_has_left(actor))
        return false;
    if (!ok && !actor->is_person)
        simulator->fault = *error;
    if (actor->is_person)
        walk.nodes = 0;
    viewer_end(&simulator->viewer, situation);
    totals_add(&actor->totals, &walk, least_cost);
    text_table_add(results, "%s", actor->player.name);
    measure_add_walk(simulator->scenario->measure, results, &walk, true);
    text_table_add(results, "%s", ok ? outcome_of(&walk) : error->text);
    return true;
}

bool run_alone(Simulator *simulator, const char *fen, int64_t seed, Error *error) {
    const Measure *measure = simulator->scenario->measure;
    double least;
    if (!simulator->oracle)
        simulator->oracle = oracle_open(simulator->style.game, &simulator->rules, error);
    if (!simulator->oracle || !oracle_least_cost(simulator->oracle, fen, &least, error))
        return false;
    if (isinf(least) || least == 0) {
        puts(least == 0 ? "\nThe goal is reached already." : "\nThe goal is unreachable.");
        return true;
    }
    TextTable results = {0};
    text_table_add_column(&results, "Agent");
    measure_add_columns(measure, &results, true);
    text_table_add_column(&results, "Outcome");
    bool ok = true;
    for (size_t i = 0; ok && i < simulator->actor_count; i++)
        ok = run_actor(simulator, &simulator->actors[i], fen, seed, least, &results, error);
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
    text_table_add_column(&totals, "Agent");
    measure_add_totals_columns(simulator->scenario->measure, &totals);
    for (size_t i = 0; i < simulator->actor_count; i++) {
        text_table_add(&totals, "%s", simulator->actors[i].player.name);
        measure_add_totals(simulator->scenario->measure, &totals, &simulator->actors[i].totals);
    }
    printf("\nAll %lld instances, less those with nothing to solve. Figures are means over the "
           "arrivals.\n",
           (long long)simulator->instances);
    text_table_write_text(stdout, &totals);
    text_table_free(&totals);
}
