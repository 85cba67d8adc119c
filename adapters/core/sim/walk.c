#include "adapters/core/sim/walk.h"

#include <math.h>

#include "protocol/base/text.h"

// Costs come with four decimals.
static const double SAME_COST = 0.00005;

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
    text_table_add_columns(table, "Steps");
    if (with_cost)
        text_table_add_columns(table, measure->cost);
    text_table_add_columns(table, measure->nodes);
    text_table_add_columns(table, "ms");
    for (size_t i = 0; i < measure->factor_count; i++)
        words_adopt(&table->headings, text_format("Score F=%d", measure->factors[i]));
}

void measure_add_walk(const Measure *measure, TextTable *table, const Walk *walk, bool with_cost,
                      int decimals) {
    text_table_add_number(table, walk->steps, decimals);
    if (with_cost)
        text_table_add_number(table, walk->cost, max(measure->decimals, decimals));
    text_table_add_number(table, walk->nodes, decimals);
    text_table_add_number(table, walk->ms, 1);
    for (size_t i = 0; i < measure->factor_count; i++)
        text_table_add_number(table, walk_score(walk, measure->factors[i]), decimals);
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
    measure_add_walk(measure, table, &mean, true, 1);
}
