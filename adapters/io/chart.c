#include "adapters/io/chart.h"

#include <math.h>
#include <stdlib.h>

#include "adapters/io/escape.h"
#include "protocol/base/text.h"

// In pixels. The legend stands to the right of the frame.
enum {
    LEFT = 80,
    TOP = 44,
    WIDTH = 520,
    HEIGHT = 300,
    BELOW = 56,
    GAP = 20,
    LINE = 20,
    LETTER = 8
};

// Okabe and Ito's colours, which stay apart for colour-blind readers; dashes help in print.
static const char *const COLOURS[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                      "#e69f00", "#56b4e9", "#000000"};
static const char *const DASHES[] = {"none", "7 4", "2 3"};

// On a log scale these are exponents.
typedef struct {
    double low, high, step;
} Axis;

static size_t index_in(Words *list, const char *word) {
    for (size_t i = 0; i < list->count; i++)
        if (text_equal(list->at[i], word))
            return i;
    words_append(list, word);
    return list->count - 1;
}

void chart_add(Chart *chart, const char *series, const char *label, double y) {
    y = chart->scale == SCALE_LOG ? log10(y) : y;
    if (!isfinite(y))
        return;
    chart->points = reallocate(chart->points, chart->point_count + 1, sizeof(Point));
    chart->points[chart->point_count++] =
        (Point){index_in(&chart->series, series), index_in(&chart->labels, label), y};
}

static Axis axis_for(const Chart *chart) {
    if (chart->scale == SCALE_PERCENT || chart->point_count == 0)
        return (Axis){0, 100, 25};
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < chart->point_count; i++) {
        low = fmin(low, chart->points[i].y);
        high = fmax(high, chart->points[i].y);
    }
    return (Axis){ceil(low) - 1, ceil(high), 1}; // so that the shortest bar still shows
}

static double y_pixel(const Axis *axis, double y) {
    return TOP + HEIGHT * (axis->high - y) / (axis->high - axis->low);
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
    static const char CENTRED[] = "text-anchor='middle'";
    for (int i = 0; i <= lround((axis->high - axis->low) / axis->step); i++) {
        double value = axis->low + i * axis->step, y = y_pixel(axis, value);
        char name[32];
        name_tick(name, sizeof name, chart->scale == SCALE_LOG ? pow(10, value) : value);
        fprintf(out, "<path d='M%d %.1fh%d' stroke='%s'/>\n", LEFT, y, WIDTH, i ? "#ddd" : "#555");
        write_text(out, LEFT - 6, y + 4, "text-anchor='end'", name);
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
    for (const Point *point = chart->points; point < chart->points + chart->point_count; point++) {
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

void chart_write(FILE *out, const Chart *chart, const char *title) {
    Axis axis = axis_for(chart);
    int legend = LEFT + WIDTH + GAP, longest = 0;
    for (size_t i = 0; i < chart->series.count; i++)
        longest = max(longest, text_width(chart->series.at[i]));
    int width = legend + 2 * GAP + LETTER * longest;
    int height = TOP + max(HEIGHT, LINE * (int)chart->series.count) + BELOW;
    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
            "font-family='sans-serif' font-size='13'>\n"
            "<rect width='100%%' height='100%%' fill='white'/>\n",
            width, height, width, height);
    write_text(out, LEFT, 24, "font-size='15' font-weight='bold'", title);
    write_axes(out, chart, &axis);
    for (size_t i = 0; i < chart->series.count; i++) {
        const char *colour = COLOURS[i % COUNT(COLOURS)];
        double y = TOP + LINE * ((double)i + 0.5);
        fprintf(out, "<g fill='%s' stroke='%s' stroke-width='2' stroke-dasharray='%s'>\n", colour,
                colour, DASHES[i % COUNT(DASHES)]);
        write_series(out, chart, &axis, i);
        if (chart->kind == CHART_BARS)
            write_box(out, legend, y - 6, GAP, 12);
        else
            write_line(out, legend, y, legend + GAP, y);
        fputs("</g>\n", out);
        write_text(out, legend + GAP + 6, y + 4, "", chart->series.at[i]);
    }
    fputs("</svg>\n", out);
}

void chart_free(Chart *chart) {
    words_clear(&chart->series);
    words_clear(&chart->labels);
    free(chart->points);
}
