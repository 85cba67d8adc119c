// The solver and the selective search against brute force, in games that have a past.
#include "engines/core/uci/options.h"
#include "search_hooks.h"
#include "tests/engines/core/fixture.h"

enum { LONGEST_CHECKED = 5, NODES = 600 };

// Tries every move, and sees repetitions as the referee does.
static bool wins_within(const Position *position, int side, int plies) {
    Result result = position_result(position);
    if (result != RESULT_NONE || plies == 0)
        return result == win_for(side);
    bool attacks = position->side == side;
    if (can_win_at_once(position, position->side))
        return attacks;
    if (attacks && plies == 1)
        return false;
    Move moves[MAX_MOVES];
    for (int i = distinct_moves(position, 0xFFFF, moves); i-- > 0;) {
        Position child;
        position_play(&child, position, moves[i]);
        if (wins_within(&child, side, plies - 1) == attacks)
            return attacks;
    }
    return !attacks;
}

static int last_score, claims_checked;

static void keep_score(Search *search, const Report *report) {
    (void)search;
    last_score = report->scored ? report->score : 0;
}

// The table is kept from one search to the next, as it is in a game.
static Move check_claim(const Position *position, bool solve) {
    Random random = random_seeded(1);
    Search search;
    search_init(&search, position, &settings.memory, &random);
    search.callbacks.report = keep_score;
    search.limits.solve = solve;
    search.limits.nodes = NODES;
    last_score = 0;
    player_search(&search);
    int plies = plies_to_end(last_score);
    if (plies <= LONGEST_CHECKED) {
        Position child;
        position_play(&child, position, search.result.best);
        ck_assert_msg(last_score > 0 ? wins_within(&child, position->side, plies - 1)
                                     : wins_within(position, !position->side, plies),
                      "%s: %d", fen_of(position), last_score);
        claims_checked++;
    }
    return search.result.best;
}

static bool solves;

static void check_position(const Position *position) {
    if (position_result(position) == RESULT_NONE && !can_win_at_once(position, position->side))
        check_claim(position, solves);
}

TEST(what_is_pruned_leaves_a_mate_a_proof) {
    set_option("Hash", "1");
    visit_variants(3, check_position);
    ck_assert_int_gt(claims_checked, 10);
}

TEST(what_the_solver_proves_is_true) {
    set_option("Hash", "1");
    solves = true;
    visit_variants(3, check_position);
    ck_assert_int_gt(claims_checked, 10);
}

static Move reversed(Move move) {
    return (Move)(CELLS * (move % CELLS) + move / CELLS);
}

static bool play_if_legal(Position *child, const Position *parent, Move move) {
    Move moves[MAX_MOVES];
    for (int i = position_moves(parent, moves); i-- > 0;)
        if (moves[i] == move) {
            position_play(child, parent, move);
            return true;
        }
    return false;
}

// Plays two moves and takes them back, until the position after the first has occurred twice. The
// line starts just after that move, and ends just before it.
static bool shuffle(Position line[8], Move move, Move reply) {
    const Move cycle[] = {reply, reversed(move), reversed(reply), move};
    for (int ply = 0; ply < 7; ply++)
        if (!play_if_legal(&line[ply + 1], &line[ply], cycle[ply % 4]))
            return false;
    return position_result(&line[7]) == RESULT_NONE;
}

static int wins_spoilt;

static void check_spoilt_win(const Position *position) {
    if (position_result(position) != RESULT_NONE || can_win_at_once(position, position->side))
        return;
    Move win = check_claim(position, true), replies[MAX_MOVES];
    if (last_score <= 0 || win / CELLS >= CELLS)
        return;
    Position line[8];
    position_play(&line[0], position, win);
    line[0].reversible = 0;
    for (int i = position_moves(&line[0], replies); i-- > 0;)
        if (replies[i] / CELLS < CELLS && shuffle(line, win, replies[i])) {
            ck_assert(check_claim(&line[7], true) != win || last_score <= 0);
            wins_spoilt++;
            return;
        }
}

// The table has just been told that the move wins.
TEST(a_winning_move_that_repeats_a_third_time_is_no_proof) {
    set_option("Hash", "1");
    visit_random_games(15, 1, check_spoilt_win);
    ck_assert_int_gt(wins_spoilt, 3);
}

// Each has lines of threats that go on and on, and look easy to the net.
TEST(endless_threats_do_not_hold_up_a_proof) {
    static const char *const LOST[] = {"fen -,C,Cd,B/-,-,cD,Cd/Bc,D,D,A/d,-,-,- 201 223 b",
                                       "fen -,Cd,cD,-/d,bC,-,cD/cD,Cd,-,-/-,b,B,- 122 112 w"};
    for (size_t i = 0; i < COUNT(LOST); i++) {
        Search search;
        search_init(&search, position_of(LOST[i]), &settings.memory, &settings.random);
        search.limits.solve = true;
        search.limits.nodes = 50000;
        player_search(&search);
        ck_assert_str_eq(search.result.verdict, "loss");
    }
}
