// A chart as SVG. The x axis is a row of labels, in the order of their first use.
#pragma once

#include <stdio.h>

#include "protocol/base/words.h"

// A chart of intervals lies on its side, so that it has room for many labels.
typedef enum { CHART_LINES, CHART_BARS, CHART_INTERVALS } ChartKind;
typedef enum { SCALE_LOG, SCALE_PERCENT, SCALE_SIGNED } Scale;

typedef struct {
    size_t series, label;
    double y, low, high;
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

// Adds `y` and the ends of its interval, which may be NAN. An infinite `y` is a hollow mark at the
// edge, and an infinite end is an arrow.
void chart_add_interval(Chart *chart, const char *label, double y, double low, double high);

void chart_write(FILE *out, const Chart *chart, const char *title);
void chart_free(Chart *chart);
