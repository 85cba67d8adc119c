// The Labyrinth assignment's three searches, and what the order of the actions does to each.

#include "adapters/commands/study/study.h"
#include "adapters/labyrinth/sim_board.h"

// clang-format off
#define BOTH_ORDERS(agent) {agent}, {agent " reversed", agent, "ActionOrder=reversed"}
// clang-format on

static bool travel_alone(Study *study, Error *error) {
    Lineup players =
        lineup_of(&study->catalogue,
                  BUILT_INS(BOTH_ORDERS("dfs"), BOTH_ORDERS("astar"), BOTH_ORDERS("alphabeta")));
    Words fens = {0};
    bool ok = await(referee_set(study->referee, NULL, (Words){0}), error);
    for (int64_t i = 0; ok && i < study->settings.positions; i++) {
        char *fen = maze_random(study->referee, study->settings.seed + i, error);
        if ((ok = fen != NULL))
            words_adopt(&fens, fen);
    }
    Section section = {"alone", "One traveller: the searches and the action orders"};
    if (ok)
        section_say(&section,
                    "The boards are random, of size %s. The assignment's order tries moves, then "
                    "jumps, then walls; `reversed` tries them the other way round. `dfs` and "
                    "`astar` plan once, and `alphabeta` searches to depth %lld before each step.",
                    pairs_get(&study->settings.rules, "Size"), (long long)study->settings.depth);
    ok = ok && study_routes(study, &section, &players, fens, &LABYRINTH_MEASURE, error);
    words_clear(&fens);
    return ok;
}

static bool play_duels(Study *study, Error *error) {
    Lineup searches =
        lineup_of(&study->catalogue, BUILT_INS({"minimax"}, BOTH_ORDERS("alphabeta")));
    Lineup players =
        lineup_of(&study->catalogue, BUILT_INS(BOTH_ORDERS("alphabeta"), {"astar"}, {"dfs"}));
    if (!study_costs(study, &searches, "Two travellers: nodes and time by depth", error))
        return false;
    Section section = {"duels", "Two travellers: each search against the others"};
    section_say(&section,
                "The boards are random, of size %s. `astar` and `dfs` plan each turn as if the "
                "other traveller stood still.",
                pairs_get(&study->settings.rules, "Size"));
    return study_round_robin(study, &section, &players, error);
}

// The sizes are the assignment's, unless the user's rules give one for both.
static bool run(Study *study, Error *error) {
    bool sized = pairs_get(&study->settings.rules, "Size") != NULL;
    study_set_rule(study, "Travellers", "1");
    if (!sized)
        study_set_rule(study, "Size", "10");
    if (!travel_alone(study, error))
        return false;
    study_set_rule(study, "Travellers", "2");
    if (!sized)
        study_set_rule(study, "Size", "5");
    return play_duels(study, error);
}

static const StudyPlan LABYRINTH = {"labyrinth",
                                    "Labyrinth",
                                    "Measures depth-first search, A* and alpha-beta in both "
                                    "action orders, alone and in duels.\n"
                                    "Writes Markdown, CSV and SVG.",
                                    .depth = 6,
                                    .deepest = 8,
                                    .rounds = 100,
                                    .positions = 100,
                                    .run = run};

STUDY(LABYRINTH, "labyrinth", "measure Labyrinth's searches and action orders")
