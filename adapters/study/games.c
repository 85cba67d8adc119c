// The studies of the three courses whose reports are about a game for two.
#include "adapters/cli/commands.h"
#include "adapters/study/study.h"

// `best` has a place here only where it is a search to a depth, as Clobber's is not.
static bool compare_searches(Study *study, bool with_best, Error *error) {
    Lineup players = {0};
    lineup_add(&players, study, "minimax", "minimax", NULL);
    lineup_add(&players, study, "alphabeta", "alphabeta", NULL);
    if (with_best)
        lineup_add(&players, study, "best", "best", NULL);
    lineup_add_guests(&players, study);
    return study_costs(study, &players, "Nodes and time by depth", error);
}

static Lineup heuristics_and_guests(Study *study) {
    Lineup players = {0};
    lineup_add_heuristics(&players, study);
    lineup_add_guests(&players, study);
    return players;
}

static Lineup agent_and_guests(Study *study, const char *agent) {
    Lineup players = {0};
    lineup_add(&players, study, agent, agent, NULL);
    lineup_add_guests(&players, study);
    return players;
}

// A fixed opponent, against which depths and times can be compared.
static Lineup yardstick(Study *study, const char *agent, int64_t depth) {
    Lineup opponent = {0};
    char name[48];
    snprintf(name, sizeof name, "%s at depth %lld", agent, (long long)depth);
    lineup_add(&opponent, study, name, agent, NULL)->pace.depth = depth;
    return opponent;
}

static bool compare_heuristics(Study *study, const Lineup *players, Error *error) {
    Section section = {"heuristics", "Each heuristic against the others"};
    section_say(&section, "Plywood's players are the textbook alpha-beta, and are named for their "
                          "heuristic.");
    return study_round_robin(study, &section, players, error);
}

static bool compare_depths(Study *study, const char *agent, const Lineup *opponents,
                           int64_t deepest, Error *error) {
    Lineup players = agent_and_guests(study, agent);
    return study_ladder(study, &(Section){"strength-by-depth", "Strength by depth"}, &players,
                        opponents, ladder_of_depths(deepest), error);
}

static bool run_kalah(Study *study, Error *error) {
    Lineup players = heuristics_and_guests(study);
    Lineup opponent = yardstick(study, "alphabeta", study->depth);
    return compare_searches(study, true, error) && compare_heuristics(study, &players, error) &&
           compare_depths(study, "alphabeta", &opponent, study->depth + 2, error) &&
           study_examples(study, &players, error);
}

static bool run_clobber(Study *study, Error *error) {
    Lineup players = heuristics_and_guests(study), opponents = {0};
    lineup_add(&opponents, study, "random", "random", NULL);
    lineup_add(&opponents, study, "systematic", "first", NULL);
    Section section = {"baselines", "Against the random and systematic players"};
    return study_gauntlet(study, &section, &players, &opponents, error) &&
           compare_depths(study, "alphabeta", &opponents, study->depth, error) &&
           compare_searches(study, false, error) && compare_heuristics(study, &players, error) &&
           study_examples(study, &players, error);
}

static bool run_gobblet(Study *study, Error *error) {
    Lineup players = agent_and_guests(study, "best");
    Lineup opponent = yardstick(study, "best", study->depth);
    return compare_depths(study, "best", &opponent, study->depth + 2, error) &&
           study_ladder(study, &(Section){"strength-by-time", "Strength by time"}, &players,
                        &opponent, (Ladder){true, {1, 3, 10, 30}}, error) &&
           compare_searches(study, true, error);
}

static int study_kalah(Words arguments) {
    static const Syllabus KALAH = {
        "kalah",
        "Kalah",
        "Measures time and nodes by depth, each heuristic against the others and strength by\n"
        "depth, and explains example moves. Writes Markdown, CSV and SVG.",
        .depth = 6,
        .deepest = 12,
        .rounds = 50,
        .positions = 10,
        .opening_plies = 4,
        .run = run_kalah};
    return study_main(&KALAH, arguments);
}

static int study_clobber(Words arguments) {
    static const Syllabus CLOBBER = {
        "clobber",
        "Clobber",
        "Measures depth 6 against the random and systematic players, strength and cost by depth\n"
        "and the heuristics, and explains example moves. Writes Markdown, CSV and SVG.",
        .depth = 6,
        .deepest = 8,
        .rounds = 20,
        .positions = 5,
        .opening_plies = 2,
        .run = run_clobber};
    return study_main(&CLOBBER, arguments);
}

static int study_gobblet(Words arguments) {
    static const Syllabus GOBBLET = {
        "gobblet",
        "Gobblet",
        "Measures strength by depth and by time, and cost by depth. Writes Markdown, CSV and SVG.",
        .depth = 3,
        .deepest = 8,
        .rounds = 20,
        .positions = 5,
        .opening_plies = 4,
        .run = run_gobblet};
    return study_main(&GOBBLET, arguments);
}

SUBCOMMAND(study_kalah, "study", "kalah", "", "measure the tables of the Kalah report")
SUBCOMMAND(study_clobber, "study", "clobber", "", "measure the tables of the Clobber report")
SUBCOMMAND(study_gobblet, "study", "gobblet", "", "measure Gobblet's strength by depth and time")
