// The tables of the Kalah assignment's report.
#include "adapters/study/study.h"

static bool run(Study *study, Error *error) {
    Lineup searches = lineup_of(study, BUILT_INS({"minimax"}, {"alphabeta"}, {"best"}));
    Lineup players = lineup_of_heuristics(study), opponent = lineup_of_opponent(study, "alphabeta");
    return study_costs(study, &searches, NULL, error) && study_heuristics(study, &players, error) &&
           study_depths(study, "alphabeta", &opponent, study->depth + 2, error) &&
           study_examples(study, &players, error);
}

static const StudyPlan KALAH = {
    "kalah",
    "Kalah",
    "Measures time and nodes by depth, each heuristic against the others and strength by\n"
    "depth, and explains example moves. Writes Markdown, CSV and SVG.",
    .depth = 6,
    .deepest = 12,
    .rounds = 50,
    .positions = 10,
    .opening_plies = 4,
    .run = run};

STUDY(KALAH, "kalah", "measure the tables of the Kalah report")
