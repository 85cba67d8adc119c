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
} Contender;

static bool measure_depth(Study *study, Openings *openings, Contender *contender, Error *error) {
    contender->ms = contender->nodes = 0;
    for (int64_t i = 0; i < study->positions; i++) {
        const Answer *answer = &contender->seat->answer;
        if (!study_go_to(study, openings, i, error) ||
            !seat_prepare(contender->seat, &study->rules, study->seed, error) ||
            !seat_ask_now(contender->seat, referee_situation(study->referee), error))
            return false;
        contender->ms += answer->ms / (double)study->positions;
        contender->nodes += answer->info.nodes == NO_LIMIT
                                ? NAN
                                : (double)answer->info.nodes / (double)study->positions;
    }
    return true;
}

static void add_cells(Study *study, Section *section, Openings *openings, Contender *contender,
                      const char *label) {
    Error problem;
    double nodes_before = contender->nodes;
    bool measured = contender->seat && measure_depth(study, openings, contender, &problem);
    if (!measured)
        contender->ms = contender->nodes = NAN;
    if (!measured && contender->seat && !loop_interrupted())
        section_warn(section, &problem);
    text_table_add_number(&section->table, contender->nodes, 0);
    text_table_add_number(&section->table, contender->ms, 2);
    chart_add(&section->plots[0], contender->player.name, label, contender->nodes);
    chart_add(&section->plots[1], contender->player.name, label, contender->ms);
    double growth = contender->nodes / nodes_before;
    if (!measured ||
        contender->ms * (isfinite(growth) ? growth : UNKNOWN_GROWTH) > PATIENCE_MS * study->scale) {
        seat_free(contender->seat);
        contender->seat = NULL;
    }
}

static void enter(Contender *contender, const Player *player, TextTable *table) {
    *contender = (Contender){*player, NULL, NAN, NAN};
    contender->seat = seat_new(&contender->player, NULL);
    for (int i = 0; i < 2; i++) {
        char *heading = text_format("%s %s", player->name, i ? "ms" : "nodes");
        text_table_add_column(table, heading);
        free(heading);
    }
}

bool study_costs(Study *study, const Lineup *lineup, const char *title, Error *error) {
    Openings *openings = study_openings(study, error);
    if (!openings)
        return false;
    Section section = {"cost-by-depth",
                       title,
                       {{"nodes-by-depth", "Depth", "Nodes a move", CHART_LINES, SCALE_LOG},
                        {"time-by-depth", "Depth", "Milliseconds a move", CHART_LINES, SCALE_LOG}}};
    section_say(&section,
                "Means over %lld positions, each %d random moves from a start and searched from a "
                "new game. Time runs from the request to the answer. Plywood's searches deepen a "
                "ply at a time, so each figure includes the shallower passes. A column ends where "
                "a move would take about %g s.",
                (long long)study->positions, study->syllabus->opening_plies,
                PATIENCE_MS * study->scale / 1000);
    Lineup players = lineup_by_depth(lineup, &section);
    Contender contenders[MOST_IN_LINEUP];
    text_table_add_column(&section.table, "Depth");
    for (size_t i = 0; i < players.count; i++)
        enter(&contenders[i], &players.at[i], &section.table);
    bool any_left = true;
    for (int depth = 1; any_left && depth <= study->deepest && !loop_interrupted(); depth++) {
        char label[16];
        snprintf(label, sizeof label, "%d", depth);
        text_table_add(&section.table, "%s", label);
        any_left = false;
        for (size_t i = 0; i < players.count; i++) {
            contenders[i].player.pace.depth = depth;
            add_cells(study, &section, openings, &contenders[i], label);
            any_left |= contenders[i].seat != NULL;
        }
    }
    for (size_t i = 0; i < players.count; i++)
        seat_free(contenders[i].seat);
    openings_close(openings);
    return paper_add(&study->paper, &section, !loop_interrupted() || fail(error, "interrupted"),
                     error);
}
