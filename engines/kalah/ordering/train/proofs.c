// The proofs that Kalah's move ordering learns from.
#include "engines/core/train/ordering/trial.h"
#include "null_window.h"
#include "ordering/lookahead.h"
#include "tablebase/tablebase.h"

// Loading a board's tables takes a while, so it keeps them for many proofs.
enum { BRANCHES = 2, NODES_PER_BOARD = 300000 };

// The defender's better moves take most of a proof's work, so it plays by its value plus this.
enum { DEFENDER_NOISE = 12 * POINT };

const int PROOF_HEIGHTS[] = {6, 10, 14, 18, 22};

static const struct {
    int holes, stones, table_size;
} BOARDS[] = {{6, 4, 256}, {6, 4, 256}, {6, 4, 4},   {6, 5, 256}, {6, 5, 256}, {6, 5, 32},
              {6, 6, 256}, {6, 6, 256}, {6, 6, 256}, {5, 6, 32},  {7, 4, 32},  {8, 3, 32}};

// Holes are alike whoever moves next, and the other features are like their neighbours.
int coarse_feature(int feature) {
    return feature % TURN_FEATURES < FIRST_NEEDED ? feature % TURN_FEATURES : feature - feature % 4;
}

// Can the mover net so many of the stones in play?
typedef struct {
    Packed rows;
    int target;
} Goal;

static int height_of(Goal node) {
    return packed_stones(node.rows) - tablebase.stones;
}

static Goal node_after(Goal node, const Sowing *sowing) {
    int needed = node.target - sowing->gain;
    return (Goal){sowing->next, sowing->again ? needed : 1 - needed};
}

// Each move gets an empty transposition table, so that its cost is measured alone.
static TriedMove try_move(Search *search, Goal node, const Sowing *sowing) {
    Goal child = node_after(node, sowing);
    size_t size = (size_t)256 << clamp(height_of(child) / 2, 0, 12);
    TranspositionTable tt = tt_over(memset(search->memory->base, 0, size), size, 0);
    NullWindow state = {worker_for(search, 0), tt, rules.holes, MOST_NODES};
    bool reaches = null_window_search(&state, child.rows, child.target) >= child.target;
    return (TriedMove){.wins = reaches == sowing->again && !null_window_gave_up(&state),
                       .nodes = (int)(MOST_NODES - state.budget)};
}

// The solver orders nothing if the tablebase shows a move that wins, and skips one that loses.
static void run_trial(Search *search, Goal node, Trials *trials) {
    Sowing sowings[PACKED_HOLES];
    TriedMove moves[PACKED_HOLES];
    int open = 0;
    for (int i = 0, count = packed_sowings(node.rows, rules.holes, sowings); i < count; i++) {
        moves[open] = try_move(search, node, &sowings[i]);
        if (moves[open].nodes > 0)
            sowings[open++] = sowings[i];
        else if (moves[open].wins)
            return;
    }
    for (int i = 0; i < open; i++)
        moves[i].count = sowing_features(&sowings[i], rules.holes, node.target, moves[i].features);
    FOR_EACH_BIT (i, trials_add(trials, moves, open, BRANCHES))
        run_trial(search, node_after(node, &sowings[i]), trials);
}

// The prover plays by the ordering so far, but keeps its lead.
static Sowing choose(Goal node, bool is_prover, Random *random) {
    Sowing sowings[PACKED_HOLES];
    RatedMove moves[PACKED_HOLES] = {0};
    int count = packed_sowings(node.rows, rules.holes, sowings);
    for (int i = 0; i < count; i++) {
        int bias = is_prover ? rate_child(&sowings[i], rules.holes, node.target)
                             : random_below(random, DEFENDER_NOISE);
        moves[i] = (RatedMove){(Move)i, expected_after(&sowings[i], rules.holes) + bias};
    }
    return sowings[pick_best(moves, 0, count)];
}

// After a few moves, the mover sets out to prove nearly what the player's net expects.
static Goal start_of_proof(const Position *start, int height, Random *random) {
    Goal node = {pack(start)};
    int opening = 2 + random_below(random, 4);
    bool is_prover = false;
    for (int ply = 0; height_of(node) > height; ply++) {
        if (ply == opening) {
            Sowing no_move = {node.rows, .again = true};
            node.target = expected_after(&no_move, rules.holes) / POINT - 1;
            is_prover = true;
        }
        Sowing sowing = choose(node, is_prover, random);
        node = node_after(node, &sowing);
        is_prover ^= ply >= opening && !sowing.again;
    }
    return node;
}

void run_proofs(Search *search, int height, Trials *trials) {
    static Position start;
    int board = random_below(search->random, COUNT(BOARDS));
    rules.holes = BOARDS[board].holes;
    rules.stones = BOARDS[board].stones;
    position_start(&start, &(Error){0});
    search->root = &start;
    tablebase_megabytes = min(BOARDS[board].table_size, trials->most_megabytes);
    tablebase_release();
    tablebase_build_all(search);
    int64_t last = max64(trials->nodes_left - NODES_PER_BOARD, 0);
    while (trials->nodes_left > last) {
        Goal node = start_of_proof(&start, height, search->random);
        if (height_of(node) > 0)
            run_trial(search, node, trials);
    }
}
