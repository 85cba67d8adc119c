// What the solver learns from its proofs, held against exhaustive search in other positions.
#include "engines/core/mcts/tree.h"
#include "engines/core/uci/options.h"
#include "solve/dfpn.h"
#include "solve/proof_table.h"
#include "solve/templates.h"
#include "tests/engines/core/fixture.h"
#include "tests/engines/hex/brute_force.h"

enum { SIZE = 6, MOST_CARRIER_CELLS = 12 };

static int solve_with(const SolverMemory *memory, const Position *position) {
    Search search;
    search_init(&search, position, &settings.memory, &settings.random);
    Worker worker = worker_for(&search, 0);
    SolverResult solved = {0};
    dfpn_solve(&worker, memory, position, INT32_MAX, &solved);
    return solved.score;
}

static SolverMemory new_memory(void) {
    enum { BYTES = 1 << 20 };
    return (SolverMemory){memset(must_exist(aligned_alloc(64, BYTES)), 0, BYTES), BYTES};
}

typedef struct {
    int size;
    Cells from, to;
} Goal;

static bool reaches(const Goal *goal, Cells within) {
    return cells_any(cells_and(cells_flood(goal->from, &within, goal->size), goal->to));
}

// Whether stones are joined to the goal against any play in the empty cells, the opponent first.
static bool holds(const Goal *goal, Cells stones, Cells empty) {
    if (reaches(goal, stones))
        return true;
    Move cells[MAX_CELLS];
    int count = cells_list(empty, cells);
    for (int i = 0; i < count; i++)
        if (!reaches(goal, cells_minus(cells_or(stones, empty), cells_of(cells[i]))))
            return false;
    bool is_answered = count > 0;
    for (int i = 0; i < count && is_answered; i++) {
        is_answered = false;
        for (int j = 0; j < count && !is_answered; j++) {
            Cells played = cells_or(cells_of(cells[i]), cells_of(cells[j]));
            is_answered = i != j && holds(goal, cells_or(stones, cells_of(cells[j])),
                                          cells_minus(empty, played));
        }
    }
    return is_answered;
}

static Cells cells_of_end(const Position *position, const Graph *graph, int side, int end) {
    if (end < FIRST_GROUP)
        return cells_of(graph->cells[end]);
    Move stones[MOVE_SPACE];
    int i = cells_list(position->stones[side], stones) - 1;
    while (graph->group_of[stones[i]] != end - FIRST_GROUP)
        i--;
    return cells_of(stones[i]);
}

static bool link_holds(const Position *position, const Graph *graph, int side, EdgeLink link) {
    Goal goal = {position->size, edge_cells(position->size, side, link.edge),
                 cells_of_end(position, graph, side, link.end)};
    Set key = link.key == NO_KEY ? 0 : wide_bit(link.key);
    Cells stones = cells_or(cells_or(position->stones[side], goal.to), cells_of_set(graph, key));
    return holds(&goal, stones, cells_of_set(graph, link.carrier & ~key));
}

static int check_templates(TemplateStore *store, const Position *position, TemplateReach reach) {
    Graph graph;
    EdgeLinks links;
    int checked = 0;
    graph_build(&graph, position);
    templates_match(store, position, &graph, position->side, reach, &links);
    for (int i = 0; i < links.count; i++)
        if (count_wide(links.each[i].carrier) <= MOST_CARRIER_CELLS) {
            ck_assert_msg(link_holds(position, &graph, position->side, links.each[i]), "%s",
                          fen_of(position));
            checked++;
        }
    return checked;
}

// The memory is small enough that templates and entries are replaced.
TEST(a_template_holds_wherever_it_fits) {
    Random random = random_seeded(11);
    SolverMemory memory = new_memory();
    int checked[2] = {0};
    for (int i = 0; i < 1000; i++) {
        Position position = random_position(&random, SIZE, 20 + i % 10);
        solve_with(&memory, &position);
        TemplateStore *store = templates_in(&memory, SIZE);
        checked[EDGE_TO_EDGE] += check_templates(store, &position, EDGE_TO_EDGE);
        checked[EDGE_TO_GROUP] += check_templates(store, &position, EDGE_TO_GROUP);
    }
    free(memory.base);
    ck_assert_int_gt(checked[EDGE_TO_EDGE], 30);
    ck_assert_int_gt(checked[EDGE_TO_GROUP], 100);
}

TEST(what_was_learnt_changes_no_result_on_any_size_of_board) {
    Random random = random_seeded(5);
    SolverMemory memory = new_memory();
    for (int i = 0; i < 300; i++) {
        Position position = random_position(&random, 4 + i / 50 % 3, 11);
        ck_assert_msg((solve_with(&memory, &position) > 0) ==
                          wins_moving_first(&position, position.side),
                      "%s", fen_of(&position));
    }
    free(memory.base);
}

TEST(the_table_tells_apart_hashes_that_differ_in_any_bit) {
    SolverMemory memory = new_memory();
    Graph graph;
    graph_build(&graph, position_of("startpos"));
    ProofEntry entry = {.hash = graph_hash(&graph, BLACK)};
    proof_store(&memory, &entry);
    ck_assert(proof_load(&memory, entry.hash, &entry));
    for (int bit = 0; bit < 128; bit++)
        ck_assert(!proof_load(&memory, entry.hash ^ wide_bit(bit), &entry));
    uint128_t change = entry.hash ^ graph_hash(&graph, WHITE);
    ck_assert((uint64_t)change && change >> 64);
    free(memory.base);
}
