#include "adapters/sim/walk.h"

#include <math.h>
#include <stdlib.h>

#include "protocol/base/text.h"

// Costs come with four decimals.
static const double SAME_COST = 0.00005;

// A game search may fill its table and carry on, but it gives a score. A planner gives none.
static bool is_out_of_memory(const Info *info) {
    return info->hashfull >= 1000 && info->score_kind == SCORE_ABSENT;
}

static void charge(Walk *walk, const Answer *answer, const Pace *pace) {
    walk->ms += answer->ms;
    if (answer->info.nodes != NO_LIMIT)
        walk->nodes = fmax(walk->nodes, 0) + (double)answer->info.nodes;
    walk->hurried |= pace->movetime != NO_LIMIT &&
                     (double)answer->info.time >= fmax(0.9 * (double)pace->movetime - 15, 1);
}

bool walk_problem(const WalkSetup *setup, Seat *seat, const char *fen, Walk *walk, Error *error) {
    const Situation *situation = referee_situation(setup->referee);
    *walk = (Walk){.nodes = NAN};
    if (!referee_set_now(setup->referee, fen, (Words){0}, error) ||
        !seat_prepare(seat, setup->rules, setup->seed, error))
        return false;
    Result goal = win_for(situation->side);
    while (situation->result == RESULT_NONE) {
        if (!seat_ask_now(seat, situation, error))
            return false;
        charge(walk, &seat->answer, &seat->player->pace);
        if (is_out_of_memory(&seat->answer.info))
            return fail(error, "%s ran out of memory after %.0f expansions: raise the option Hash",
                        seat->player->name, walk->nodes);
        if (!referee_play_now(setup->referee, seat->answer.move, error))
            return false;
        walk->steps++;
        walk->cost = strtod(situation->score, NULL);
        if (setup->on_step)
            setup->on_step(setup->context, &seat->answer);
    }
    walk->arrived = situation->result == goal;
    return true;
}

double walk_score(const Walk *walk, int factor) {
    return walk->arrived ? factor * walk->steps - walk->nodes : NAN;
}

void totals_add(Totals *totals, const Walk *walk, double least_cost) {
    totals->walks++;
    if (!walk->arrived)
        return;
    totals->arrived++;
    totals->optimal += walk->cost < least_cost + SAME_COST;
    totals->sum.steps += walk->steps;
    totals->sum.cost += walk->cost;
    totals->sum.nodes += walk->nodes;
    totals->sum.ms += walk->ms;
}

Walk totals_mean(const Totals *totals) {
    double count = totals->arrived ? (double)totals->arrived : NAN;
    const Walk *sum = &totals->sum;
    return (Walk){sum->steps / count, sum->cost / count, sum->ms / count, sum->nodes / count, true};
}

void measure_add_columns(const Measure *measure, TextTable *table, bool with_cost) {
    text_table_add_column(table, "Steps");
    if (with_cost)
        text_table_add_column(table, measure->cost);
    text_table_add_column(table, measure->nodes);
    text_table_add_column(table, "ms");
    for (size_t i = 0; i < measure->factor_count; i++) {
        char *heading = text_format("Score F=%d", measure->factors[i]);
        text_table_add_column(table, heading);
        free(heading);
    }
}

static void add_figures(const Measure *measure, TextTable *table, const Walk *walk, bool with_cost,
                        int decimals) {
    text_table_add_number(table, walk->steps, decimals);
    if (with_cost)
        text_table_add_number(table, walk->cost, max(measure->decimals, decimals));
    text_table_add_number(table, walk->nodes, decimals);
    text_table_add_number(table, walk->ms, 1);
    for (size_t i = 0; i < measure->factor_count; i++)
        text_table_add_number(table, walk_score(walk, measure->factors[i]), decimals);
}

void measure_add_walk(const Measure *measure, TextTable *table, const Walk *walk, bool with_cost) {
    add_figures(measure, table, walk, with_cost, 0);
}

void measure_add_totals_columns(const Measure *measure, TextTable *table) {
    text_table_add_columns(table, "Problems|Arrived|Optimal");
    measure_add_columns(measure, table, true);
}

void measure_add_totals(const Measure *measure, TextTable *table, const Totals *totals) {
    Walk mean = totals_mean(totals);
    text_table_add_number(table, (double)totals->walks, 0);
    text_table_add_number(table, (double)totals->arrived, 0);
    text_table_add_number(table, (double)totals->optimal, 0);
    add_figures(measure, table, &mean, true, 1);
}
