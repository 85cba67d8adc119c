// `plywood sim hex`: the assignment's environment simulator.

#include "adapters/core/cli/commands.h"
#include "adapters/core/game/seats/engine_seat.h"
#include "adapters/core/sim/simulator.h"
#include "adapters/hex/sim_board.h"

typedef struct {
    Simulator simulator; // first, so that a hook can find the rest
    int64_t size, opposing, own;
} HexSimulator;

static const char *fen_of(const Simulator *simulator) {
    return referee_situation(simulator->referee)->fen;
}

static void draw(void *context, const Situation *situation) {
    (void)context;
    Words moves = situation->moves;
    diamond_draw(stdout, situation->fen, moves.count ? moves.at[moves.count - 1] : NULL);
}

static char *to_engine(void *simulator, const char *typed) {
    return diamond_move_of_cell(fen_of(simulator), typed);
}

static char *to_person(void *simulator, const char *move) {
    char *cell = diamond_cell_of_move(fen_of(simulator), move);
    return cell ? cell : text_copy(move);
}

static char *make(Simulator *simulator, int64_t seed, Error *error) {
    (void)error;
    const HexSimulator *hex = (HexSimulator *)simulator;
    return diamond_random((int)hex->size, (int)hex->opposing, (int)hex->own, seed);
}

// In a game, an engine's `first` takes any empty cell. The assignment's takes a step that the path
// rules allow, so it is shown each position as a path problem. Such a step is always there: a side
// that has none has lost.
static const SeatKind *adapt(const Simulator *simulator, const char *agent, Player *player) {
    static SeatKind path_seat;
    if (!simulator->for_two || !text_equal(agent, "first"))
        return NULL;
    pairs_set(&player->options, "Mode", "path", "");
    path_seat = UGI_SEAT;
    path_seat.ask = engine_seat_ask_position;
    return &path_seat;
}

static const char *const AGENTS[] = {"first", "astar", "rta", "random", "best", "human", "engine"};
static const char *const OWN_OPTIONS[] = {"Size", "Mode", "Swap"};

static const Scenario SCENARIO = {
    .game = "hex",
    .measure = &HEX_MEASURE,
    .agents = {AGENTS, COUNT(AGENTS), sizeof *AGENTS},
    .solo_agents = "first,astar,rta",
    .duel_agents = "astar,human",
    .own_options = {OWN_OPTIONS, COUNT(OWN_OPTIONS), sizeof *OWN_OPTIONS},
    .typing_help =
        "Type the diamond from the top, with R for the agent, B for the opponent and 0 for\n"
        "an empty tile. Or list the tiles, like:  size 5  R A1 B2  B C3",
    .read = diamond_read,
    .is_board = diamond_is_board,
    .make = make,
    .adapt = adapt};

static const HumanStyle STYLE = {
    .game = "hex",
    .sides = {"R", "B"},
    .notation =
        "Type a cell, like C3. R joins the lower left edge to the upper right; B, the other two.",
    .draw = draw,
    .to_engine = to_engine,
    .to_person = to_person};

static bool settle_board(HexSimulator *hex, Error *error) {
    Simulator *simulator = &hex->simulator;
    if ((simulator->file || simulator->typed) && (hex->size || hex->own || hex->opposing >= 0))
        return fail(error, "--size, --opposing and --own are for boards that the simulator makes");
    hex->size = hex->size ? hex->size : DIAMOND_DEFAULT;
    int64_t cells = hex->size * hex->size;
    if (hex->opposing < 0)
        hex->opposing = simulator->instances > 0 ? cells / 6 : 0;
    if (!simulator->for_two)
        pairs_set(&simulator->rules, "Mode", "path", "");
    return hex->opposing + hex->own <= cells ||
           fail(error, "%lld tiles do not fit on %lld cells", (long long)(hex->opposing + hex->own),
                (long long)cells);
}

static int sim_hex(Words arguments) {
    HexSimulator hex = {.opposing = -1};
    Simulator *simulator = &hex.simulator;
    simulator_init(simulator, &SCENARIO, &STYLE);
    const Flag flags[] = {
        {"game", "", "play a game between two agents, R first (astar,human)",
         SWITCH_FLAG(&simulator->for_two)},
        SIMULATOR_FLAGS(simulator,
                        "first (a legal step), astar, rta (real-time A*), random, best,\n"
                        "human or engine (first,astar,rta)"),
        {"size", "N", "cells along an edge (5)", INTEGER_FLAG(&hex.size, 2, DIAMOND_MOST)},
        {"opposing", "N", "B tiles placed at random (with --random, a sixth of the cells)",
         INTEGER_FLAG(&hex.opposing, 0, DIAMOND_MOST * DIAMOND_MOST)},
        {"own", "N", "R tiles placed at random (0)",
         INTEGER_FLAG(&hex.own, 0, DIAMOND_MOST * DIAMOND_MOST)},
    };
    simulator->line = (CommandLine){
        "sim", "hex [FILE] [FLAG...]",
        "Runs agents on the Hex assignment's lightest-path problem, checks each step, and scores\n"
        "them as F x steps - expansions. The default instance is the empty 5x5 board.",
        "plywood sim hex --random 3 --size 7 --agent astar,rta --option Expansions=2",
        FLAGS(flags)};
    Error error;
    bool ready = simulator_read(simulator, arguments, &error) && settle_board(&hex, &error);
    return simulator_finish(simulator, ready, &error);
}

SCENARIO_OF_GAME(SCENARIO)
SUBCOMMAND(sim_hex, "sim", "hex", "", "run and score agents on the Hex assignment")
