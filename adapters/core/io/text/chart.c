#include "adapters/core/io/text/chart.h"

#include <math.h>
#include <stdlib.h>

#include "adapters/core/io/text/escape.h"

// In pixels. The legend stands to the right of the frame.
enum { LEFT = 80, TOP = 44, WIDTH = 520, HEIGHT = 300, BELOW = 56 };
enum { GAP = 20, LINE = 20, LETTER = 8 };

static const char CENTRED[] = "text-anchor='middle'", ENDING[] = "text-anchor='end'";

// Okabe and Ito's colours, which stay apart for colour-blind readers; dashes help in print.
static const char *const COLOURS[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                      "#e69f00", "#56b4e9", "#000000"};
static const char *const DASHES[] = {"none", "7 4", "2 3"};

// On a log scale these are exponents.
typedef struct {
    double low, high, step;
} Axis;

static size_t index_in(Words *list, const char *word) {
    if (words_index(*list, word) < 0)
        words_append(list, word);
    return (size_t)words_index(*list, word);
}

void chart_add(Chart *chart, const char *series, const char *label, double y) {
    y = chart->scale == SCALE_LOG ? log10(y) : y;
    if (isfinite(y))
        ARRAY_PUSH(chart->points, chart->point_count) =
            (Point){index_in(&chart->series, series), index_in(&chart->labels, label), y, y, y};
}

void chart_add_interval(Chart *chart, const char *label, double y, double low, double high) {
    ARRAY_PUSH(chart->points, chart->point_count) = (Point){
        0, index_in(&chart->labels, label), y, isnan(low) ? y : low, isnan(high) ? y : high};
}

static Axis axis_for(const Chart *chart) {
    if (chart->scale == SCALE_PERCENT || chart->point_count == 0)
        return (Axis){0, 100, 25};
    double low = INFINITY, high = -INFINITY, step = 5;
    for (size_t i = 0; i < chart->point_count; i++) {
        const Point *point = &chart->points[i];
        const double values[] = {point->low, point->y, point->high};
        for (size_t j = 0; j < COUNT(values); j++)
            if (isfinite(values[j])) {
                low = fmin(low, values[j]);
                high = fmax(high, values[j]);
            }
    }
    if (chart->scale == SCALE_LOG)
        return (Axis){ceil(low) - 1, ceil(high), 1}; // so that the shortest bar still shows
    while (4 * step < fmax(high, -low))
        step *= step == 10 ? 2.5 : 2;
    return (Axis){-4 * step, 4 * step, step};
}

// How far along the axis a value lies, from 0 to 1.
static double share(const Axis *axis, double value) {
    return fmax(0, fmin((value - axis->low) / (axis->high - axis->low), 1));
}

static double y_pixel(const Axis *axis, double y) {
    return TOP + HEIGHT * (1 - share(axis, y));
}

static double slot_width(const Chart *chart) {
    return WIDTH / fmax((double)chart->labels.count, 1);
}

static double x_pixel(const Chart *chart, size_t label) {
    return LEFT + slot_width(chart) * ((double)label + 0.5);
}

static void write_text(FILE *out, double x, double y, const char *attributes, const char *text) {
    fprintf(out, "<text x='%.1f' y='%.1f' %s>", x, y, attributes);
    write_markup_text(out, text);
    fputs("</text>\n", out);
}

static void name_tick(char *name, size_t size, double value) {
    static const char *const UNITS[] = {"", "k", "M", "G", "T"};
    size_t unit = 0;
    while (fabs(value) >= pow(1000, (double)unit + 1) - 0.5 && unit + 1 < COUNT(UNITS))
        unit++;
    snprintf(name, size, "%g%s", value / pow(1000, (double)unit), UNITS[unit]);
}

static void write_axes(FILE *out, const Chart *chart, const Axis *axis) {
    for (int i = 0; i <= lround((axis->high - axis->low) / axis->step); i++) {
        double value = axis->low + i * axis->step, y = y_pixel(axis, value);
        char name[32];
        name_tick(name, sizeof name, chart->scale == SCALE_LOG ? pow(10, value) : value);
        fprintf(out, "<path d='M%d %.1fh%d' stroke='%s'/>\n", LEFT, y, WIDTH, i ? "#ddd" : "#555");
        write_text(out, LEFT - 6, y + 4, ENDING, name);
    }
    for (size_t i = 0; i < chart->labels.count; i++)
        write_text(out, x_pixel(chart, i), TOP + HEIGHT + 18, CENTRED, chart->labels.at[i]);
    write_text(out, LEFT + WIDTH / 2.0, TOP + HEIGHT + 42, CENTRED, chart->x_title);
    write_text(out, -TOP - HEIGHT / 2.0, 16, "text-anchor='middle' transform='rotate(-90)'",
               chart->y_title);
}

static void write_line(FILE *out, double x1, double y1, double x2, double y2) {
    fprintf(out, "<path d='M%.1f %.1fL%.1f %.1f'/>\n", x1, y1, x2, y2);
}

static void write_box(FILE *out, double x, double y, double width, double height) {
    fprintf(out, "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' stroke='none'/>\n", x, y,
            width, height);
}

static void write_series(FILE *out, const Chart *chart, const Axis *axis, size_t series) {
    double bar = 0.8 * slot_width(chart) / (double)chart->series.count;
    const Point *last = NULL;
    for (size_t i = 0; i < chart->point_count; i++) {
        const Point *point = &chart->points[i];
        if (point->series != series)
            continue;
        double x = x_pixel(chart, point->label), y = y_pixel(axis, point->y);
        if (chart->kind == CHART_BARS)
            write_box(out, x + bar * ((double)series - (double)chart->series.count / 2), y,
                      0.9 * bar, TOP + HEIGHT - y);
        else
            fprintf(out, "<circle cx='%.1f' cy='%.1f' r='3.5' stroke='none'/>\n", x, y);
        if (chart->kind == CHART_LINES && last)
            write_line(out, x_pixel(chart, last->label), y_pixel(axis, last->y), x, y);
        last = point;
    }
}

static void write_upright(FILE *out, const Chart *chart, const Axis *axis) {
    int legend = LEFT + WIDTH + GAP;
    write_axes(out, chart, axis);
    for (size_t i = 0; i < chart->series.count; i++) {
        const char *colour = COLOURS[i % COUNT(COLOURS)];
        double y = TOP + LINE * ((double)i + 0.5);
        fprintf(out, "<g fill='%s' stroke='%s' stroke-width='2' stroke-dasharray='%s'>\n", colour,
                colour, DASHES[i % COUNT(DASHES)]);
        write_series(out, chart, axis, i);
        if (chart->kind == CHART_BARS)
            write_box(out, legend, y - 6, GAP, 12);
        else
            write_line(out, legend, y, legend + GAP, y);
        fputs("</g>\n", out);
        write_text(out, legend + GAP + 6, y + 4, "", chart->series.at[i]);
    }
}

static void write_interval(FILE *out, const Point *point, const Axis *axis, int left, double y) {
    double low = left + WIDTH * share(axis, point->low),
           high = left + WIDTH * share(axis, point->high);
    fprintf(out, "<g stroke='%s' stroke-width='2' fill='none'><path d='M%.1f %.1fH%.1f'/>",
            COLOURS[0], low, y, high);
    if (isfinite(point->y) && isinf(point->low))
        fprintf(out, "<path d='M%.1f %.1fl-6 5l6 5'/>", low + 6, y - 5);
    if (isfinite(point->y) && isinf(point->high))
        fprintf(out, "<path d='M%.1f %.1fl6 5l-6 5'/>", high - 6, y - 5);
    fprintf(out, "<circle cx='%.1f' cy='%.1f' r='5' fill='%s'/></g>\n",
            left + WIDTH * share(axis, point->y), y, isinf(point->y) ? "none" : COLOURS[0]);
}

static void write_intervals(FILE *out, const Chart *chart, const Axis *axis, int left) {
    double bottom = TOP + LINE * (double)chart->labels.count;
    for (int i = 0; i <= lround((axis->high - axis->low) / axis->step); i++) {
        double value = axis->low + i * axis->step, x = left + WIDTH * share(axis, value);
        char name[32];
        name_tick(name, sizeof name, value);
        fprintf(out, "<path d='M%.1f %dV%.1f' stroke='%s'/>\n", x, TOP, bottom,
                value ? "#ddd" : "#555");
        write_text(out, x, bottom + 18, CENTRED, name);
    }
    write_text(out, left + WIDTH / 2.0, bottom + 42, CENTRED, chart->y_title);
    for (size_t i = 0; i < chart->point_count; i++) {
        const Point *point = &chart->points[i];
        double y = TOP + LINE * ((double)point->label + 0.5);
        write_text(out, left - 14, y + 4, ENDING, chart->labels.at[point->label]);
        if (!isnan(point->y))
            write_interval(out, point, axis, left, y);
    }
}

void chart_write(FILE *out, const Chart *chart, const char *title) {
    Axis axis = axis_for(chart);
    bool sideways = chart->kind == CHART_INTERVALS;
    Words names = sideways ? chart->labels : chart->series; // a line each, beside the frame
    int names_width = 0;
    for (size_t i = 0; i < names.count; i++)
        names_width = max(names_width, LETTER * text_width(names.at[i]));
    int width = LEFT + WIDTH + 3 * GAP + names_width;
    int height = TOP + max(sideways ? 0 : HEIGHT, LINE * (int)names.count) + BELOW;
    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
            "font-family='sans-serif' font-size='13'>\n"
            "<rect width='100%%' height='100%%' fill='white'/>\n",
            width, height, width, height);
    write_text(out, LEFT, 24, "font-size='15' font-weight='bold'", title);
    if (sideways)
        write_intervals(out, chart, &axis, LEFT + names_width);
    else
        write_upright(out, chart, &axis);
    fputs("</svg>\n", out);
}

void chart_free(Chart *chart) {
    words_clear(&chart->series);
    words_clear(&chart->labels);
    free(chart->points);
}
