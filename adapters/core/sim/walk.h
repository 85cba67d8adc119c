// The figures of one agent's walk through an instance: their totals, and their columns in a table.
#pragma once

#include "adapters/core/io/text/text_table.h"

typedef struct {
    double steps, cost, ms;
    double nodes; // NAN if the agent never said
    bool arrived;
    bool hurried; // the time limit cut a search short
} Walk;

// F x steps - nodes; NAN unless it arrived.
double walk_score(const Walk *walk, int factor);

// The walks of one agent. Start from {0}.
typedef struct {
    Walk sum; // of those that arrived
    int64_t walks, arrived, optimal;
} Totals;

void totals_add(Totals *totals, const Walk *walk, double least_cost);
Walk totals_mean(const Totals *totals);

// How a course names and scores a walk.
typedef struct {
    const char *cost, *nodes; // as headings
    int decimals;             // of a cost
    const int *factors;       // each F of the score F x steps - nodes
    size_t factor_count;
} Measure;

// Steps, cost, nodes, time and scores. A game for two may have no cost.
void measure_add_columns(const Measure *measure, TextTable *table, bool with_cost);
void measure_add_walk(const Measure *measure, TextTable *table, const Walk *walk, bool with_cost,
                      int decimals);

// How many walks arrived and were optimal, and the means of the above.
void measure_add_totals_columns(const Measure *measure, TextTable *table);
void measure_add_totals(const Measure *measure, TextTable *table, const Totals *totals);
