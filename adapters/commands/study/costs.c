// What a move costs at each depth, in time and in nodes.
#include <math.h>
#include <stdlib.h>

#include "adapters/commands/study/study.h"

// A player goes no deeper once a move there is expected to take longer than this, times the scale.
enum { PATIENCE_MS = 1000, UNKNOWN_GROWTH = 8, DEEPEST_REPORT = 64 };

// The work up to a depth, as a player reports it: sums over the searches that got there.
typedef struct {
    double ms, nodes;
    int64_t searches;
} Iteration;

typedef struct {
    Player player;
    bool dropped_out;
    double ms, nodes, depth; // the means of the last measurement; NAN if it does not say
    double longest_ms;
    Iteration iterations[DEEPEST_REPORT + 1];
    Error problem; // why a player that takes no depth has no figures, or ""
} Column;

static double known(int64_t figure) {
    return figure == NO_LIMIT ? NAN : (double)figure;
}

static void note_iteration(void *context, const Seat *seat, const Info *info) {
    Iteration *iterations = context;
    if (info->depth > 0 && info->depth <= DEEPEST_REPORT)
        iterations[info->depth] =
            (Iteration){stopwatch_wall_ms(&seat->stopwatch), known(info->nodes), 1};
}

static bool search(Study *study, Seat *seat, Column *column, Error *error) {
    Iteration iterations[DEEPEST_REPORT + 1] = {{0}};
    seat->on_info = note_iteration;
    seat->watcher = iterations;
    bool ok = await(seat_ask_alone(seat, &study->settings.rules, study->settings.seed,
                                   referee_situation(study->referee)),
                    error);
    seat->on_info = NULL;
    // The reports were timed by the wall, and the other figures leave out waiting for a CPU.
    double charged = seat->answer.ms / seat->answer.wall_ms;
    for (int depth = 1; depth <= DEEPEST_REPORT; depth++) {
        column->iterations[depth].ms += charged * iterations[depth].ms;
        column->iterations[depth].nodes += iterations[depth].nodes;
        column->iterations[depth].searches += iterations[depth].searches;
    }
    return ok;
}

// A new seat each time, since a depth may be part of the player's command.
static bool measure(Study *study, Column *column, Error *error) {
    Seat *seat = seat_new(&column->player, NULL);
    const Answer *answer = &seat->answer;
    double share = 1 / (double)study->settings.positions;
    bool ok = true;
    *column = (Column){column->player};
    for (int64_t i = 0; ok && i < study->settings.positions; i++) {
        ok = study_go_to(study, i, error) && search(study, seat, column, error);
        column->ms += share * answer->ms;
        column->nodes += share * known(answer->info.nodes);
        column->depth += share * known(answer->info.depth);
        column->longest_ms = fmax(column->longest_ms, answer->ms);
    }
    seat_free(seat);
    return ok;
}

static void add_cells(Section *section, const char *name, int depth, double nodes, double ms) {
    ShortText label = short_text("%d", depth);
    text_table_add_number(&section->table, nodes, 0);
    text_table_add_number(&section->table, ms, 2);
    chart_add(&section->charts[0], name, label.text, nodes);
    chart_add(&section->charts[1], name, label.text, ms);
}

// The last depth that it reported in every position, or 0. A mean over fewer would favour the easy
// ones.
static int deepest_report(const Study *study, const Column *column) {
    int depth = DEEPEST_REPORT;
    while (depth > 0 && column->iterations[depth].searches < study->settings.positions)
        depth--;
    return depth;
}

static void add_reported(const Study *study, Section *section, Column *column, int depth) {
    const Iteration *sum = &column->iterations[depth];
    double count = sum->searches == study->settings.positions ? (double)sum->searches : NAN;
    add_cells(section, column->player.name, depth, sum->nodes / count, sum->ms / count);
    column->dropped_out = depth >= deepest_report(study, column);
}

static void add_measured(Study *study, Section *section, Column *column, int depth) {
    column->player.tc.depth = depth;
    Error problem;
    double nodes_before = column->nodes;
    bool measured = !column->dropped_out && measure(study, column, &problem);
    if (!measured)
        column->ms = column->nodes = NAN;
    if (!measured && !column->dropped_out)
        section_warn(section, problem.text);
    add_cells(section, column->player.name, depth, column->nodes, column->ms);
    double growth = column->nodes / nodes_before;
    double next_ms = column->ms * (isfinite(growth) ? growth : UNKNOWN_GROWTH);
    column->dropped_out = !measured || depth == study->settings.deepest ||
                          next_ms > PATIENCE_MS * study->settings.scale;
}

// A player that takes no depth is measured once, within its own limit.
static void open_column(Study *study, Column *column, const Player *player) {
    *column = (Column){*player, .nodes = NAN};
    Error problem;
    if (!takes_depth(player) && !measure(study, column, &problem))
        *column = (Column){*player, true, NAN, NAN, NAN, NAN, .problem = problem};
}

static bool has_depths(const Study *study, const Column *column) {
    return takes_depth(&column->player) || deepest_report(study, column) > 0;
}

static bool add_timed_table(Study *study, const Column *columns, size_t count, Error *error) {
    Section section = {"cost-a-move", "Time a move, of the players that take no depth"};
    text_table_add_columns(&section.table, "Player|Depth|Nodes|Mean ms|Longest ms");
    for (const Column *column = columns; column < columns + count; column++) {
        if (takes_depth(&column->player))
            continue;
        if (column->problem.text[0])
            section_warn(&section, column->problem.text);
        text_table_add(&section.table, "%s", column->player.name);
        text_table_add_number(&section.table, column->depth, 1);
        text_table_add_number(&section.table, column->nodes, 0);
        text_table_add_number(&section.table, column->ms, 2);
        text_table_add_number(&section.table, column->longest_ms, 2);
    }
    if (text_table_rows(&section.table) == 0) {
        text_table_free(&section.table);
        return true;
    }
    for (int i = 0; i < study->settings.entrants.count; i++)
        if (study->depth_warnings[i].text[0])
            section_warn(&section, study->depth_warnings[i].text);
    section_say(&section,
                "Means over %lld positions. Depth and nodes are as the player prints "
                "them: `info depth D nodes N score S`. A program is told a depth where "
                "its command has `{depth}`.",
                (long long)study->settings.positions);
    return report_add(&study->report, &section, true, error);
}

// Returns whether any column goes on.
static bool add_row(Study *study, Section *section, Column *columns, size_t count, int depth) {
    bool any_left = false;
    text_table_add(&section->table, "%d", depth);
    for (Column *column = columns; column < columns + count; column++) {
        if (!has_depths(study, column))
            continue;
        if (takes_depth(&column->player))
            add_measured(study, section, column, depth);
        else
            add_reported(study, section, column, depth);
        any_left |= !column->dropped_out;
    }
    return any_left;
}

static bool add_depth_table(Study *study, Column *columns, size_t count, const char *title,
                            Error *error) {
    Section section = {"cost-by-depth",
                       title ? title : "Nodes and time by depth",
                       {{"nodes-by-depth", "Depth", "Nodes a move", CHART_LINES, SCALE_LOG},
                        {"time-by-depth", "Depth", "Milliseconds a move", CHART_LINES, SCALE_LOG}}};
    section_say(&section,
                "Means over %lld positions, each %d random moves from a start and searched from a "
                "new game. Time runs from the request to the answer. Plywood's searches deepen a "
                "ply at a time, so each figure includes the shallower passes. A column ends where "
                "a move would take about %g s. A player that takes no depth has a figure for each "
                "depth that it reports in every position, timed to that report.",
                (long long)study->settings.positions, study->settings.plan->opening_plies,
                PATIENCE_MS * study->settings.scale / 1000);
    text_table_add_columns(&section.table, "Depth");
    for (const Column *column = columns; column < columns + count; column++) {
        if (!has_depths(study, column))
            continue;
        words_adopt(&section.table.headings, text_format("%s nodes", column->player.name));
        words_adopt(&section.table.headings, text_format("%s ms", column->player.name));
    }
    for (int depth = 1; !loop_interrupted() && add_row(study, &section, columns, count, depth);)
        depth++;
    return report_add(&study->report, &section, true, error);
}

bool study_costs(Study *study, const Lineup *lineup, const char *title, Error *error) {
    if (!study_go_to(study, 0, error))
        return false;
    Column *columns = allocate(lineup->count, sizeof *columns);
    for (size_t i = 0; i < lineup->count; i++)
        open_column(study, &columns[i], &lineup->at[i]);
    bool ok = add_timed_table(study, columns, lineup->count, error) &&
              add_depth_table(study, columns, lineup->count, title, error);
    free(columns);
    return ok;
}
