// The study of a game that has none of its own, with whatever agents ply-GAME offers.
#include "adapters/cli/shell.h"
#include "adapters/study/study.h"

static bool run(Study *study, Error *error) {
    Lineup searches = lineup_of(study, BUILT_INS({"minimax"}, {"alphabeta"}, {"best"}));
    Lineup heuristics = lineup_of_heuristics(study), best = lineup_of(study, BUILT_INS({"best"}));
    Lineup opponent = lineup_of_opponent(study, "best");
    bool has_heuristics = heuristics.count > (size_t)study->entrants.count;
    return study_costs(study, &searches, NULL, error) &&
           (!has_heuristics || heuristics.count < 2 ||
            study_heuristics(study, &heuristics, error)) &&
           study_depths(study, "best", &opponent, study->depth + 2, error) &&
           study_examples(study, has_heuristics ? &heuristics : &best, error);
}

static bool has_engine(const char *game, Error *error) {
    Words texts = {0};
    BlockingClient client;
    bool found = blocking_start(&client, engine_of_game(game, &texts), DIALECT_UGI, error);
    blocking_close(&client);
    words_clear(&texts);
    return found || fail(error, "unknown game '%.60s': %s", game, error->text);
}

static int study_any_game(Words arguments) {
    const char *game = words_take(&arguments);
    Error error;
    if (!has_engine(game, &error))
        return complain(&(CommandLine){"study"}, &error, STATUS_USAGE);
    StudyPlan plan = {
        game,
        game,
        "Measures time and nodes by depth, each heuristic against the others and strength by\n"
        "depth, and explains example moves. Writes Markdown, CSV and SVG.",
        .depth = 4,
        .deepest = 8,
        .rounds = 20,
        .positions = 5,
        .opening_plies = 2,
        .run = run};
    return study_main(&plan, arguments);
}

SUBCOMMAND(study_any_game, "study", ANY_GAME, "", "measure the engine ply-GAME of any other game")
