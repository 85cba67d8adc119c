// What a move costs at each depth, in time and in nodes.
#include <math.h>
#include <stdlib.h>

#include "adapters/commands/study/study.h"

// A player goes no deeper once a move there is expected to take longer than this, times the scale.
enum { PATIENCE_MS = 1000, UNKNOWN_GROWTH = 8 };

typedef struct {
    Player player;
    bool dropped_out;
    double ms, nodes, depth; // the means of the last measurement; NAN if it does not say
    double longest_ms;
} Column;

static double known(int64_t figure) {
    return figure == NO_LIMIT ? NAN : (double)figure;
}

// A new seat each time, since a depth may be part of the player's command.
static bool measure(Study *study, Column *column, Error *error) {
    Seat *seat = seat_new(&column->player, NULL);
    const Answer *answer = &seat->answer;
    double share = 1 / (double)study->settings.positions;
    bool ok = true;
    *column = (Column){column->player};
    for (int64_t i = 0; ok && i < study->settings.positions; i++) {
        ok = study_go_to(study, i, error) &&
             await(seat_ask_alone(seat, &study->settings.rules, study->settings.seed,
                                  referee_situation(study->referee)),
                   error);
        column->ms += share * answer->ms;
        column->nodes += share * known(answer->info.nodes);
        column->depth += share * known(answer->info.depth);
        column->longest_ms = fmax(column->longest_ms, answer->ms);
    }
    seat_free(seat);
    return ok;
}

static void add_cells(Study *study, Section *section, Column *column, const char *label) {
    Error problem;
    double nodes_before = column->nodes;
    bool measured = !column->dropped_out && measure(study, column, &problem);
    if (!measured)
        column->ms = column->nodes = NAN;
    if (!measured && !column->dropped_out)
        section_warn(section, problem.text);
    text_table_add_number(&section->table, column->nodes, 0);
    text_table_add_number(&section->table, column->ms, 2);
    chart_add(&section->charts[0], column->player.name, label, column->nodes);
    chart_add(&section->charts[1], column->player.name, label, column->ms);
    double growth = column->nodes / nodes_before;
    column->dropped_out = !measured || column->ms * (isfinite(growth) ? growth : UNKNOWN_GROWTH) >
                                           PATIENCE_MS * study->settings.scale;
}

static void enter(Column *column, const Player *player, TextTable *table) {
    *column = (Column){*player, .nodes = NAN};
    for (int i = 0; i < 2; i++) {
        char *heading = text_format("%s %s", player->name, i ? "ms" : "nodes");
        text_table_add_column(table, heading);
        free(heading);
    }
}

static void add_timed_row(Study *study, Section *section, const Player *player) {
    Column column = {*player};
    Error problem;
    if (!measure(study, &column, &problem)) {
        section_warn(section, problem.text);
        column.depth = column.nodes = column.ms = column.longest_ms = NAN;
    }
    text_table_add(&section->table, "%s", player->name);
    text_table_add_number(&section->table, column.depth, 1);
    text_table_add_number(&section->table, column.nodes, 0);
    text_table_add_number(&section->table, column.ms, 2);
    text_table_add_number(&section->table, column.longest_ms, 2);
}

static bool time_the_rest(Study *study, Error *error) {
    const Roster *entrants = &study->settings.entrants;
    int by_depth = 0;
    for (int i = 0; i < entrants->count; i++)
        by_depth += takes_depth(&entrants->players[i]);
    if (by_depth == entrants->count)
        return true;
    Section section = {"cost-a-move", "Time a move, of the players that take no depth"};
    section_say(&section,
                "Means over the same positions. Depth and nodes are as the player reports them.");
    text_table_add_columns(&section.table, "Player|Depth|Nodes|Mean ms|Longest ms");
    for (int i = 0; i < entrants->count; i++) {
        if (study->depth_warnings[i].text[0])
            section_warn(&section, study->depth_warnings[i].text);
        if (!takes_depth(&entrants->players[i]))
            add_timed_row(study, &section, &entrants->players[i]);
    }
    return report_add(&study->report, &section, true, error);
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
                (long long)study->settings.positions, study->settings.plan->opening_plies,
                PATIENCE_MS * study->settings.scale / 1000);
    Lineup players = lineup_by_depth(lineup, &section);
    Column columns[MOST_IN_LINEUP];
    text_table_add_column(&section.table, "Depth");
    for (size_t i = 0; i < players.count; i++)
        enter(&columns[i], &players.at[i], &section.table);
    bool any_left = true;
    for (int depth = 1; any_left && depth <= study->settings.deepest && !loop_interrupted();
         depth++) {
        char label[16];
        snprintf(label, sizeof label, "%d", depth);
        text_table_add(&section.table, "%s", label);
        any_left = false;
        for (size_t i = 0; i < players.count; i++) {
            columns[i].player.tc.depth = depth;
            add_cells(study, &section, &columns[i], label);
            any_left |= !columns[i].dropped_out;
        }
    }
    return report_add(&study->report, &section, true, error) && time_the_rest(study, error);
}
