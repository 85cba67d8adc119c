// A line or bar chart as SVG. The x axis is a row of labels, in the order of their first use.
#pragma once

#include <stdio.h>

#include "protocol/base/words.h"

typedef enum { CHART_LINES, CHART_BARS } ChartKind;
typedef enum { SCALE_LOG, SCALE_PERCENT } Scale;

typedef struct {
    size_t series, label;
    double y;
} Point;

// Give the first five, and start the rest from zero.
typedef struct {
    const char *file, *x_title, *y_title;
    ChartKind kind;
    Scale scale;
    Words series, labels;
    Point *points;
    size_t point_count;
} Chart;

// Leaves out a value that the scale cannot show.
void chart_add(Chart *chart, const char *series, const char *label, double y);

void chart_write(FILE *out, const Chart *chart, const char *title);
void chart_free(Chart *chart);
