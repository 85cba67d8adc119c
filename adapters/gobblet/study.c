// The tables of the Gobblet assignment's report.
#include "adapters/commands/study/study.h"

static bool run(Study *study, Error *error) {
    Lineup searches = lineup_of(&study->catalogue, BUILT_INS({"minimax"}, {"alphabeta"}, {"best"}));
    Lineup players = lineup_of(&study->catalogue, BUILT_INS({"best"})),
           opponent = lineup_of_opponent(&study->catalogue, "best");
    return study_depths(study, "best", &opponent, study->settings.depth + 2, error) &&
           study_sweep(study, &(Section){"strength-by-time", "Strength by time"}, &players,
                       &opponent, (Sweep){true, {1, 3, 10, 30}}, error) &&
           study_costs(study, &searches, NULL, error);
}

static const StudyPlan GOBBLET = {
    "gobblet",
    "Gobblet",
    "Measures strength by depth and by time, and cost by depth. Writes Markdown, CSV and SVG.",
    .depth = 3,
    .deepest = 8,
    .rounds = 20,
    .positions = 5,
    .opening_plies = 4,
    .run = run};

STUDY(GOBBLET, "gobblet", "measure Gobblet's strength by depth and time")
