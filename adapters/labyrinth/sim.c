// `plywood sim labyrinth`: the assignment's board, for one traveller or two.
#include <string.h>

#include "adapters/core/cli/commands.h"
#include "adapters/core/sim/simulator.h"
#include "adapters/labyrinth/sim_board.h"

enum { SIZE_ALONE = 10, SIZE_FOR_TWO = 5, DEFAULT_DELAY = 200 };

typedef struct {
    Simulator simulator; // first, so that a hook can find the rest
    int64_t size, travellers;
    bool wait;
} MazeSimulator;

static char *make(Simulator *simulator, int64_t seed, Error *error) {
    return maze_random(simulator->referee, seed, error);
}

static bool adopt(Simulator *simulator, const char *fen, Error *error) {
    int64_t asked = ((MazeSimulator *)simulator)->travellers;
    simulator->for_two = strcspn(fen, "Bb") < strcspn(fen, " ");
    return !asked || asked == 1 + simulator->for_two ||
           fail(error, "--travellers is %lld, but the board has %s traveller B", (long long)asked,
                simulator->for_two ? "a" : "no");
}

static int step_cost(const char *move) {
    return *move == 'm' ? 1 : *move == 'j' ? 2 : *move == 'w' ? 3 : 0;
}

static const char *const AGENTS[] = {"dfs",    "astar", "alphabeta", "minimax", "first",
                                     "random", "best",  "human",     "engine"};
static const char *const OWN_OPTIONS[] = {"Size", "Travellers", "BoardSeed", "Wait"};

static const Scenario SCENARIO = {
    .game = "labyrinth",
    .measure = &LABYRINTH_MEASURE,
    .agents = {AGENTS, COUNT(AGENTS), sizeof *AGENTS},
    .solo_agents = "dfs,astar",
    .duel_agents = "alphabeta,alphabeta",
    .own_options = {OWN_OPTIONS, COUNT(OWN_OPTIONS), sizeof *OWN_OPTIONS},
    .typing_help = "Type the rows from the top, with . for a free cell, # for a wall, D for the\n"
                   "destination and A for the traveller. Add a B for a game of two.",
    .read = maze_read,
    .is_board = maze_is_board,
    .make = make,
    .adopt = adopt,
    .step_cost = step_cost};

static bool settle_rules(MazeSimulator *maze, Error *error) {
    Simulator *simulator = &maze->simulator;
    bool written = simulator->file || simulator->typed;
    if (written && maze->size)
        return fail(error, "--size is for boards that the simulator makes");
    simulator->for_two = maze->travellers == 2;
    simulator->instances = max64(simulator->instances, !written);
    int usual_size = simulator->for_two ? SIZE_FOR_TWO : SIZE_ALONE;
    pairs_set_number(&simulator->rules, "Size", maze->size ? maze->size : usual_size);
    pairs_set(&simulator->rules, "Travellers", simulator->for_two ? "2" : "1", "");
    pairs_set(&simulator->rules, "Wait", maze->wait ? "true" : "false", "");
    return agents_check(simulator, error);
}

static int sim_labyrinth(Words arguments) {
    MazeSimulator maze = {0};
    Simulator *simulator = &maze.simulator;
    simulator_init(simulator, &SCENARIO, &(HumanStyle){.game = "labyrinth"});
    simulator->delay = DEFAULT_DELAY;
    const Flag flags[] = {
        {"travellers", "1|2", "on a random board (1)", INTEGER_FLAG(&maze.travellers, 1, 2)},
        SIMULATOR_FLAGS(simulator, "dfs, astar, alphabeta, minimax, first, random, best, human or\n"
                                   "engine (dfs,astar; for two, alphabeta,alphabeta)"),
        {"size", "N", "of a random board (10; for two, 5)", INTEGER_FLAG(&maze.size, 3, 64)},
        {"wait", "", "the course simulator's rules: one may pass, and only arriving wins",
         SWITCH_FLAG(&maze.wait)},
        {"delay", "MS", "between steps on a terminal; 0 lists them instead (200)",
         INTEGER_FLAG(&simulator->delay, 0, 60000)},
    };
    simulator->line = (CommandLine){
        "sim", "labyrinth [FILE] [FLAG...]",
        "Runs agents on a Labyrinth board, checks each step, and counts their cost and nodes.\n"
        "The default instance is a random 10x10 board with one traveller.",
        "plywood sim labyrinth --agent dfs --option ActionOrder=reversed", FLAGS(flags)};
    Error error;
    bool ready = simulator_read(simulator, arguments, &error) && settle_rules(&maze, &error);
    return simulator_finish(simulator, ready, &error);
}

SCENARIO_OF_GAME(SCENARIO)
SUBCOMMAND(sim_labyrinth, "sim", "labyrinth", "", "run and measure agents on a Labyrinth board")
