// What the course simulators share: make an instance, run the agents on it, and score them.
#pragma once

#include "adapters/core/arena/roster.h"
#include "adapters/core/cli/flags.h"
#include "adapters/core/game/seats/human_seat.h"
#include "adapters/core/sim/instance.h"
#include "adapters/core/sim/run.h"

typedef struct Simulator Simulator;

// What a game gives the simulator.
typedef struct {
    const char *game;
    const Measure *measure;
    Names agents;                          // `human`, `engine`, and values of the option Agent
    const char *solo_agents, *duel_agents; // the defaults, with commas between them
    Names own_options;                     // those that the flags decide, and --option may not
    const char *typing_help;
    BoardReader read;
    bool (*is_board)(Words lines); // whether they are for `read`, and not moves or a command
    // Returns a fen for the caller to free, or NULL.
    char *(*make)(Simulator *simulator, int64_t seed, Error *error);
    // Optional: settles `for_two` from a board that was read, or refuses the board.
    bool (*adopt)(Simulator *simulator, const char *fen, Error *error);
    // Optional: may change a built-in agent's player, and give it another kind of seat.
    const SeatKind *(*adapt)(const Simulator *simulator, const char *agent, Player *player);
    // Optional: what a move costs in a game for two, where the referee keeps no count.
    int (*step_cost)(const char *move);
} Scenario;

// SCENARIO_OF_GAME(scenario), at the end of the game's file, lets the web page find it.
void scenario_register(const Scenario *scenario);
#define SCENARIO_OF_GAME(scenario)                                                                 \
    __attribute__((constructor)) static void register_##scenario(void) {                           \
        scenario_register(&(scenario));                                                            \
    }

// NULL if the game has no simulator.
const Scenario *scenario_of(const char *game);

typedef struct {
    Player player;
    Seat *seat;
    bool is_person;
    Totals totals;
    int64_t wins;
} Agent;

struct Simulator {
    const Scenario *scenario;
    HumanStyle style;
    CommandLine line;

    // From the flags. Without a file, a prompt or a number of instances there is one default board.
    const char *file, *agent_names;
    Roster roster; // only its `engines`: the keys of each --engine
    bool typed, for_two;
    int64_t instances, seed, movetime, depth;
    int detail;
    int64_t delay; // between the frames of an animation, in ms; 0 for none
    Pairs rules;

    Referee *referee;
    Engine *solver;
    Agent *agents;
    size_t agent_count;
    Error fault; // the last of any agent. The others go on, and the run ends as a failure.
};

enum { SHOW_STEPS, SHOW_BOARDS, SHOW_SUMMARY };
extern const char *const DETAIL_NAMES[3];

bool simulator_engine_flag(void *roster, const char *word, const char *origin, Error *error);
bool simulator_is_engine_word(const char *word, size_t place);

// Rows for a table of flags.
// clang-format off
#define SIMULATOR_FLAGS(simulator, agent_help)                                                     \
    {"agent", "NAME,...", agent_help, TEXT_FLAG(&(simulator)->agent_names)},                       \
    {"engine", "CMD|KEY=VALUE...", "the agent `engine`, with the keys of `plywood match`; may repeat",\
     GROUP_FLAG(&(simulator)->roster, simulator_engine_flag), simulator_is_engine_word},           \
    {"board", "FILE", "read the instance from a file", TEXT_FLAG(&(simulator)->file)},             \
    {"typed", "", "type the instance at a prompt", SWITCH_FLAG(&(simulator)->typed)},              \
    {"random", "N", "run N random instances", INTEGER_FLAG(&(simulator)->instances, 1, 1e6)},      \
    {"seed", "N", "of the first random instance, and of the random agent (1)",                     \
     INTEGER_FLAG(&(simulator)->seed, 0, 2e9)},                                                    \
    {"movetime", "MS", "the most that an agent thinks a step (10000; 1000 in a game for two)",     \
     INTEGER_FLAG(&(simulator)->movetime, 1, 1e9)},                                                \
    {"depth", "N", "the most plies that a game search looks ahead",                                \
     INTEGER_FLAG(&(simulator)->depth, 1, 1e6)},                                                   \
    {"show", "DETAIL", "steps (default), boards (one for each step) or summary",                   \
     CHOICE_FLAG(&(simulator)->detail, DETAIL_NAMES)}
// clang-format on

// The simulator must stay where it is.
void simulator_init(Simulator *simulator, const Scenario *scenario, const HumanStyle *style);

// Reads the flags of `simulator->line`.
bool simulator_read(Simulator *simulator, Words arguments, Error *error);

// If `ready`, runs the simulator; else reports the error as one of usage. Frees everything, and
// returns the exit status.
int simulator_finish(Simulator *simulator, bool ready, Error *error);

// agents.c: seats the agents that the flags name, or only checks the names.
bool agents_check(const Simulator *simulator, Error *error);
bool agents_seat(Simulator *simulator, Error *error);

// steps.c: runs one agent, or two against each other, and shows their steps. Fails if there
// was no outcome.
bool show_run(Simulator *simulator, Run *run, const char *fen, int64_t seed, const Agent *first,
              const Agent *second, Error *error);
const char *simulator_side(const Simulator *simulator, int side); // its name

// alone.c and duel.c: each runs one instance, or writes the totals of several.
bool run_alone(Simulator *simulator, const char *fen, int64_t seed, Error *error);
bool run_duel(Simulator *simulator, const char *fen, int64_t seed, Error *error);
void write_totals_alone(const Simulator *simulator);
void write_totals_of_duels(const Simulator *simulator);

// The figures and the outcome of one agent's run, as columns of a table.
void alone_add_columns(const Measure *measure, TextTable *table);
void alone_add_run(const Measure *measure, TextTable *table, const Run *run);
