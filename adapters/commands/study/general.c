// The general study, for a game that has none of its own. It uses whatever agents ply-GAME offers.
#include "adapters/commands/study/study.h"
#include "adapters/core/cli/shell.h"

const char GENERAL_SUMMARY[] =
    "Measures time and nodes by depth, each heuristic against the others and strength by\n"
    "depth, and explains example moves. Writes Markdown, CSV and SVG.";

bool study_general(Study *study, Error *error) {
    bool has_alphabeta = words_index(study->catalogue.agents, "alphabeta") >= 0;
    const char *agent = has_alphabeta ? "alphabeta" : "best";
    bool has_heuristics = has_alphabeta && study->catalogue.heuristics.count > 1;
    Lineup searches = lineup_of(&study->catalogue, BUILT_INS({"minimax"}, {"alphabeta"}, {"best"}));
    Lineup players = has_heuristics ? lineup_of_heuristics(&study->catalogue)
                                    : lineup_of(&study->catalogue, BUILT_INS({agent}));
    Lineup opponent = lineup_of_opponent(&study->catalogue, agent);
    return study_costs(study, &searches, NULL, error) &&
           (!has_heuristics || study_heuristics(study, &players, error)) &&
           study_depths(study, agent, &opponent, study->settings.depth + 2, error) &&
           study_examples(study, &players, error);
}

static bool has_engine(const char *game, Error *error) {
    Words texts = {0};
    Engine *engine = engine_new(&(EngineSetup){engine_of_game(game, &texts)});
    bool found = await(engine_start(engine, HANDSHAKE_MS), error);
    engine_free(engine);
    words_clear(&texts);
    return found || fail(error, "unknown game '%.60s': %s", game, error->text);
}

static int study_any_game(Words arguments) {
    const char *game = words_take(&arguments);
    Error error;
    if (!has_engine(game, &error))
        return complain(&(CommandLine){"study"}, &error, STATUS_USAGE);
    StudyPlan plan = {
        game,         game,           GENERAL_SUMMARY,    .depth = 4,          .deepest = 8,
        .rounds = 20, .positions = 5, .opening_plies = 2, .run = study_general};
    return study_main(&plan, arguments);
}

SUBCOMMAND(study_any_game, "study", ANY_GAME, "", "measure the engine ply-GAME of any other game")
