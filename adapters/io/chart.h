// A line or bar chart as SVG. The x axis is a row of labels, in the order of their first use.
#pragma once

#include <stdio.h>

#include "protocol/base/words.h"

typedef enum { PLOT_LINES, PLOT_BARS } PlotKind;
typedef enum { SCALE_LOG, SCALE_PERCENT } Scale;

typedef struct {
    size_t series, label;
    double y;
} Point;

// Give the first five, and start the rest from zero.
typedef struct {
    const char *file, *x_title, *y_title;
    PlotKind kind;
    Scale scale;
    Words series, labels;
    Point *points;
    size_t point_count;
} Plot;

// Leaves out a value that the scale cannot show.
void plot_add(Plot *plot, const char *series, const char *label, double y);

void plot_write(FILE *out, const Plot *plot, const char *title);
void plot_free(Plot *plot);
