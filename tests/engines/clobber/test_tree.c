// The MCTS tree is the core's, but it needs a game that uses it.
#include "engines/core/mcts/mcts.h"
#include "engines/core/uci/options.h"
#include "tests/engines/core/fixture.h"

TEST(a_full_tree_is_pruned_and_the_next_search_goes_on_from_it) {
    set_options("Hash=1 UCI_Variant=clobber10");
    const Position *start = position_of("startpos");
    Answer answer = answer_of(GAME.best, start, 11);
    ck_assert_int_ge(answer.nodes, 8 << 11);
    Position child;
    position_play(&child, start, answer.best);
    Search search;
    search_init(&search, &child, &settings.memory, &settings.random);
    Tree *tree = mcts_set_root(&search);
    uint32_t below = 0, children = 0;
    FOR_EACH_CHILD (node, tree, tree->nodes)
        below += node->visits, children++;
    ck_assert_uint_gt(below, 100);
    ck_assert_uint_le(below, tree->nodes->visits);
    ck_assert_uint_eq(children, (uint32_t)search.move_count);
}

TEST(threads_lose_no_visit_in_the_tree) {
    set_options("Threads=4 UCI_Variant=clobber10");
    const Position *start = position_of("startpos");
    answer_of(GAME.best, start, 11);
    Search search;
    search_init(&search, start, &settings.memory, &settings.random);
    Tree *tree = tree_claim(&search);
    uint32_t below = 0;
    FOR_EACH_CHILD (node, tree, tree->nodes)
        below += node->visits;
    ck_assert_uint_gt(below, 1000);
    ck_assert_uint_eq(below, tree->nodes->visits);
}

// Whether a move with these statistics is played instead of one that won half of 1,000 visits.
static bool is_preferred(uint32_t visits, double rate) {
    Search search;
    search_init(&search, position_of("startpos"), &settings.memory, &settings.random);
    Tree *tree = mcts_set_root(&search);
    TreeNode *leader = tree->nodes + tree->nodes->child, *rival = tree->nodes + leader->sibling;
    leader->visits = 1000;
    leader->wins = 500;
    rival->visits = visits;
    rival->wins = visits * rate;
    mcts_report(tree, &search);
    return search.result.best == rival->move;
}

TEST(a_move_with_fewer_visits_needs_a_higher_win_rate) {
    ck_assert(!is_preferred(500, 0.51));
    ck_assert(is_preferred(500, 0.56));
    ck_assert(!is_preferred(2, 0.7));
    ck_assert(!is_preferred(0, 0));
}
