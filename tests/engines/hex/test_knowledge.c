// Inferior cells, connections and the prover, each held against exhaustive search.
#include <math.h>

#include "engines/core/mcts/tree.h"
#include "engines/core/uci/options.h"
#include "solve/dfpn.h"
#include "solve/node.h"
#include "tests/engines/core/fixture.h"
#include "tests/engines/hex/brute_force.h"

enum { MOST_EMPTY = 11, POSITIONS = 250 };

static void visit_small_positions(void (*visit)(const Position *position)) {
    Random random = random_seeded(7);
    for (int i = 0; i < POSITIONS; i++) {
        int size = 3 + random_below(&random, 4);
        Position position = random_position(&random, size, MOST_EMPTY - random_below(&random, 4));
        visit(&position);
    }
}

static int seen[3];

static void check_fill_in(const Position *position) {
    Position filled = *position;
    Graph graph;
    Inferior inferior;
    fill_in(&filled, &graph, &inferior);
    seen[0] += filled.count > position->count;
    seen[1] += cells_any(inferior.captured[BLACK]);
    for (int side = BLACK; side <= WHITE; side++) {
        bool wins = wins_moving_first(position, side), wins_safely = graph_is_won(&graph, side);
        ck_assert_msg(wins_moving_first(&filled, side) == wins, "%s", fen_of(position));
        for (int i = 0;
             i < graph.count && !graph_is_won(&graph, BLACK) && !graph_is_won(&graph, WHITE); i++) {
            seen[2] += inferior.killers[!side][i] != 0;
            wins_safely |= !inferior.killers[!side][i] && wins_with(position, side, graph.cells[i]);
        }
        ck_assert_msg(wins_safely == wins, "%s", fen_of(position));
    }
}

TEST(filling_in_and_skipping_vulnerable_cells_change_no_result) {
    visit_small_positions(check_fill_in);
    ck_assert(seen[0] > 100 && seen[1] > 20 && seen[2] > 20);
}

static EdgeConnections connections_of(const Graph *graph, int side, EdgeLinks *links) {
    EdgeConnections found;
    HSearch *hsearch = hsearch_new(INFINITY);
    edge_connections_clear(&found, graph_all(graph));
    hsearch_run(hsearch, graph, side, false, &(EdgeLinks){0}, &found);
    hsearch_list_links(hsearch, links);
    free(hsearch);
    return found;
}

static void check_connections(const Position *position) {
    Graph graph;
    EdgeLinks links;
    int side = position->side;
    graph_build(&graph, position);
    EdgeConnections found = connections_of(&graph, side, &links);
    if (!edge_connections_any(&found))
        return;
    Position bare = with_only(position, &graph, found.smallest, side);
    if (found.full) {
        ck_assert_msg(!wins_moving_first(&bare, !side), "%s", fen_of(position));
    } else {
        ck_assert_msg(wins_with(&bare, side, graph.cells[found.key]), "%s", fen_of(position));
        FOR_EACH_WIDE_BIT (i, graph_all(&graph) & ~found.must_play)
            ck_assert_msg(!wins_with(position, !side, graph.cells[i]), "%s", fen_of(position));
    }
    seen[found.full || !found.must_play]++;
}

TEST(a_connection_holds_within_its_carrier) {
    visit_small_positions(check_connections);
    ck_assert(seen[0] > 20 && seen[1] > 20);
}

TEST(the_edge_template_of_the_third_row_is_found) {
    Graph graph;
    EdgeLinks links;
    graph_build(&graph, position_of("fen wwwwww/wwwbww/wwwbww/wwwb.w/ww...w/w....w w"));
    connections_of(&graph, BLACK, &links);
    ck_assert_int_eq(links.count, 1);
    ck_assert_int_eq(count_wide(links.each[0].carrier), 8);
}

// Whichever link is played out, and whoever moves first.
TEST(a_win_in_a_subgame_is_a_win_in_the_game) {
    Random random = random_seeded(3);
    for (int i = 0; i < 600; i++) {
        Position position = random_position(&random, 5, MOST_EMPTY);
        Graph graph;
        EdgeLinks links;
        int side = position.side;
        graph_build(&graph, &position);
        connections_of(&graph, side, &links);
        for (int j = 0; j < links.count; j++) {
            Subgame subgame;
            if (!subgame_choose(&subgame, &graph, side, &(EdgeLinks){1, {links.each[j]}},
                                graph_all(&graph)))
                continue;
            Position reduced = position;
            subgame_play(&subgame, &graph, side, &reduced);
            Position bare = with_only(&position, &graph, ~subgame.walls | subgame.link, side);
            bool wins = !wins_moving_first(&reduced, !side);
            ck_assert_msg(!wins || !wins_moving_first(&bare, !side), "%s", fen_of(&position));
            ck_assert_msg(!wins_moving_first(&reduced, side) || wins_moving_first(&bare, side),
                          "%s", fen_of(&position));
            seen[wins]++;
        }
    }
    ck_assert(seen[0] > 20 && seen[1] > 20);
}

static void check_proof(const Position *position) {
    Answer answer = answer_of(GAME.best, position, NO_LIMIT);
    bool wins = wins_moving_first(position, position->side);
    ck_assert_msg(strcmp(answer.verdict, wins ? "win" : "loss") == 0, "%s", fen_of(position));
    ck_assert_msg(!wins || wins_with(position, position->side, answer.best), "%s",
                  fen_of(position));
    answer = answer_of(GAME.best, position, 9);
    ck_assert_msg(!wins || wins_with(position, position->side, answer.best), "%s",
                  fen_of(position));
}

TEST(the_solver_and_the_player_find_a_winning_move) {
    set_option("Hash", "1");
    visit_small_positions(check_proof);
}

TEST(the_openings_of_5x5_that_win_are_the_known_ones) {
    static const char WINNING[] = "e1 b2 c2 d2 e2 b3 c3 d3 a4 b4 c4 d4 a5";
    set_option("Size", "5");
    const Position *start = position_of("startpos");
    Move moves[MAX_MOVES];
    for (int i = position_moves(start, moves) - 1; i >= 0; i--) {
        Position child;
        position_play(&child, start, moves[i]);
        ck_assert_str_eq(answer_of(GAME.best, &child, NO_LIMIT).verdict,
                         strstr(WINNING, move_text(start, moves[i]).text) ? "loss" : "win");
    }
}

// White answers anywhere, so Black needs one move for each bridge and no more.
TEST(a_won_game_is_finished_promptly_on_the_largest_board) {
    Position position;
    position_clear(&position, MAX_SIZE);
    for (int i = 0; i < 9; i++)
        place_stone(&position, BLACK, cell_at(2 + 2 * i, 14 - i));
    int turns = 0;
    for (; position.result == RESULT_NONE; turns++) {
        Answer answer = answer_of(GAME.best, &position, 8);
        ck_assert_str_eq(answer.verdict, "win");
        Position next;
        position_play(&next, &position, answer.best);
        position = next;
        if (next.result == RESULT_NONE)
            position_play(&position, &next, (Move)cell_at(1 + turns, 1));
    }
    ck_assert_int_eq(turns, 10);
}

TEST(a_strong_first_stone_is_swapped_and_a_weak_one_is_not) {
    set_options("Swap=true Size=9");
    ck_assert_int_eq(answer_of(GAME.best, position_of("startpos moves e5"), 6).best, SWAP);
    ck_assert_int_ne(answer_of(GAME.best, position_of("startpos moves c1"), 6).best, SWAP);
    set_option("Size", "4");
    ck_assert_str_eq(answer_of(GAME.best, position_of("startpos"), NO_LIMIT).verdict, "loss");
    ck_assert_int_eq(answer_of(GAME.best, position_of("startpos moves c2"), NO_LIMIT).best, SWAP);
}

// The player asks about every move in turn, and each question costs a run of the net.
TEST(a_proof_that_needs_no_node_still_looks_at_the_clock) {
    set_option("Size", "3");
    Search search;
    search_init(&search, position_of("startpos moves b2"), &settings.memory, &settings.random);
    search.limits.allowance.most = 0;
    Worker worker = worker_for(&search, 0);
    SolverResult solved = {0};
    dfpn_solve(&worker, &tree_claim(&search)->table, search.root, 8, &solved);
    ck_assert_int_lt(solved.score, 0);
    ck_assert(worker.stopped);
}
