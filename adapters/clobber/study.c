// The tables of the Clobber assignment's report.
#include "adapters/commands/study/study.h"

// `best` is not among the searches, since Clobber's does not search to a depth.
static bool run(Study *study, Error *error) {
    Lineup searches = lineup_of(&study->catalogue, BUILT_INS({"minimax"}, {"alphabeta"}));
    Lineup players = lineup_of_heuristics(&study->catalogue);
    Lineup opponents =
        lineup_without_entrants(&study->catalogue, BUILT_INS({"random"}, {"systematic", "first"}));
    Section section = {"baselines", "Against the random and systematic players"};
    return study_gauntlet(study, &section, &players, &opponents, error) &&
           study_depths(study, "alphabeta", &opponents, study->settings.depth, error) &&
           study_costs(study, &searches, NULL, error) && study_heuristics(study, &players, error) &&
           study_examples(study, &players, error);
}

static const StudyPlan CLOBBER = {
    "clobber",
    "Clobber",
    "Measures depth 6 against the random and systematic players, strength and cost by depth\n"
    "and the heuristics, and explains example moves. Writes Markdown, CSV and SVG.",
    .depth = 6,
    .deepest = 8,
    .rounds = 20,
    .positions = 5,
    .opening_plies = 2,
    .run = run};

STUDY(CLOBBER, "clobber", "measure the tables of the Clobber report")
