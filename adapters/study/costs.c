// What a move costs at each depth, in time and in nodes.
#include <math.h>
#include <stdlib.h>

#include "adapters/study/study.h"

// A player goes no deeper once a move there is expected to take longer than this, times the scale.
enum { PATIENCE_MS = 1000, UNKNOWN_GROWTH = 8 };

typedef struct {
    Player player;
    Seat *seat;       // NULL once it has dropped out
    double ms, nodes; // the means at the last depth
} Column;

static bool measure_depth(Study *study, Column *column, Error *error) {
    column->ms = column->nodes = 0;
    for (int64_t i = 0; i < study->positions; i++) {
        const Answer *answer = &column->seat->answer;
        if (!study_go_to(study, i, error) ||
            !seat_prepare(column->seat, &study->rules, study->seed, error) ||
            !seat_ask_now(column->seat, referee_situation(study->referee), error))
            return false;
        column->ms += answer->ms / (double)study->positions;
        column->nodes += answer->info.nodes == NO_LIMIT
                             ? NAN
                             : (double)answer->info.nodes / (double)study->positions;
    }
    return true;
}

static void add_cells(Study *study, Section *section, Column *column, const char *label) {
    Error problem;
    double nodes_before = column->nodes;
    bool measured = column->seat && measure_depth(study, column, &problem);
    if (!measured)
        column->ms = column->nodes = NAN;
    if (!measured && column->seat)
        section_warn(section, problem.text);
    text_table_add_number(&section->table, column->nodes, 0);
    text_table_add_number(&section->table, column->ms, 2);
    chart_add(&section->charts[0], column->player.name, label, column->nodes);
    chart_add(&section->charts[1], column->player.name, label, column->ms);
    double growth = column->nodes / nodes_before;
    if (!measured ||
        column->ms * (isfinite(growth) ? growth : UNKNOWN_GROWTH) > PATIENCE_MS * study->scale) {
        seat_free(column->seat);
        column->seat = NULL;
    }
}

static void enter(Column *column, const Player *player, TextTable *table) {
    *column = (Column){*player, NULL, NAN, NAN};
    column->seat = seat_new(&column->player, NULL);
    for (int i = 0; i < 2; i++) {
        char *heading = text_format("%s %s", player->name, i ? "ms" : "nodes");
        text_table_add_column(table, heading);
        free(heading);
    }
}

bool study_costs(Study *study, const Lineup *lineup, const char *title, Error *error) {
    if (!study_go_to(study, 0, error))
        return false;
    Section section = {"cost-by-depth",
                       title ? title : "Nodes and time by depth",
                       {{"nodes-by-depth", "Depth", "Nodes a move", CHART_LINES, SCALE_LOG},
                        {"time-by-depth", "Depth", "Milliseconds a move", CHART_LINES, SCALE_LOG}}};
    section_say(&section,
                "Means over %lld positions, each %d random moves from a start and searched from a "
                "new game. Time runs from the request to the answer. Plywood's searches deepen a "
                "ply at a time, so each figure includes the shallower passes. A column ends where "
                "a move would take about %g s.",
                (long long)study->positions, study->plan->opening_plies,
                PATIENCE_MS * study->scale / 1000);
    Lineup players = lineup_by_depth(lineup, &section);
    Column columns[MOST_IN_LINEUP];
    text_table_add_column(&section.table, "Depth");
    for (size_t i = 0; i < players.count; i++)
        enter(&columns[i], &players.at[i], &section.table);
    bool any_left = true;
    for (int depth = 1; any_left && depth <= study->deepest && !loop_interrupted(); depth++) {
        char label[16];
        snprintf(label, sizeof label, "%d", depth);
        text_table_add(&section.table, "%s", label);
        any_left = false;
        for (size_t i = 0; i < players.count; i++) {
            columns[i].player.pace.depth = depth;
            add_cells(study, &section, &columns[i], label);
            any_left |= columns[i].seat != NULL;
        }
    }
    for (size_t i = 0; i < players.count; i++)
        seat_free(columns[i].seat);
    return report_add(&study->report, &section, true, error);
}
