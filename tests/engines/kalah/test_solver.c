// The packed board, the tablebase and the solver, each against the plain rules.
#include <math.h>

#include "engines/core/ordering/net.h"
#include "engines/core/uci/options.h"
#include "null_window.h"
#include "ordering/lookahead.h"
#include "tablebase/tablebase.h"
#include "tests/engines/core/fixture.h"

static void check_packed_sowing(const Position *position) {
    Move moves[MAX_MOVES];
    if (!can_pack(position) || position->pie)
        return;
    for (int i = position_moves(position, moves); i-- > 0;) {
        Position child;
        position_play(&child, position, moves[i]);
        Sowing sowing = packed_sow(pack(position), moves[i], position->holes);
        int sign = child.side == position->side ? 1 : -1;
        ck_assert(sowing.next.own == pack(&child).own && sowing.next.other == pack(&child).other &&
                  sowing.gain == sign * position_margin(&child) - position_margin(position) &&
                  (child.swept || sowing.again == (sign > 0)));
    }
}

TEST(packed_sowing_follows_the_rules) {
    visit_variants(5, check_packed_sowing);
    set_options("Holes=8 Stones=15");
    visit_random_games(5, 1, check_packed_sowing);
}

static int plain_margin(const Position *position) {
    Move moves[MAX_MOVES];
    int count = position_moves(position, moves);
    int best = count ? -MAX_STONES : position_margin(position);
    for (int i = 0; i < count; i++) {
        Position child;
        position_play(&child, position, moves[i]);
        best = max(best, (child.side == position->side ? 1 : -1) * plain_margin(&child));
    }
    return best;
}

static int compared;

static void check_table_value(const Position *position) {
    if (stones_in_play(position) > min(tablebase.stones, 9))
        return;
    ck_assert_int_eq(position_margin(position) + tablebase_probe(pack(position)),
                     plain_margin(position));
    compared++;
}

TEST(tables_hold_the_values_of_plain_search) {
    static const char *const GAMES[] = {"Holes=1 Stones=4", "Holes=2 Stones=5", "Holes=3 Stones=3",
                                        "Holes=6 Stones=2", "Holes=8 Stones=1 Capture=empty"};
    set_options("TableSize=1 Threads=2");
    for (size_t i = 0; i < COUNT(GAMES); i++) {
        set_options(GAMES[i]);
        answer_of(GAME.build, position_of("startpos"), NO_LIMIT);
        compared = 0;
        visit_random_games(10, i, check_table_value);
        ck_assert_int_gt(compared, 0);
    }
}

TEST(nibbles_keep_every_value_however_far_apart) {
    Random random = random_seeded(1);
    for (int spread = 1; spread <= MOST_TABLE_STONES; spread += 7) {
        TableFile bytes = {0}, packed = {0};
        ck_assert(table_file_create(&bytes, 1000 + (size_t)spread));
        int8_t *values = (int8_t *)bytes.data;
        for (size_t i = 0; i < bytes.size; i++)
            values[i] = (int8_t)(2 * random_below(&random, spread + 1) - spread);
        ck_assert(nibbles_pack(&packed, &bytes, NULL));
        for (size_t i = 0; i < bytes.size; i++)
            ck_assert_int_eq(nibbles_value(&packed, bytes.size, i), values[i]);
        ck_assert(spread >= OUT_OF_REACH || packed.size == block_count(bytes.size) * sizeof(Block));
        table_file_release(&bytes);
        table_file_release(&packed);
    }
}

// The rows of 6 holes and 7 stones fill several of the builder's tiles.
TEST(every_value_is_the_best_of_its_moves) {
    set_options("TableSize=6 Threads=2");
    answer_of(GAME.build, position_of("startpos"), NO_LIMIT);
    ck_assert_int_eq(tablebase.stones, 14);
    Random random = random_seeded(2);
    for (int i = 0; i < 20000; i++) {
        Packed rows = {0, 0};
        for (int stone = 0, own = 1 + i % 13, spread = 1 + i % 6; stone < 14; stone++)
            *(stone < own ? &rows.own : &rows.other) += 1ULL
                                                        << 8 * (5 - random_below(&random, spread));
        int best = -MAX_STONES;
        for (int hole = 0; hole < 6; hole++) {
            if (byte_at(rows.own, hole) == 0)
                continue;
            Sowing sowing = packed_sow(rows, hole, 6);
            best = max(best, sowing.gain + (sowing.again ? 1 : -1) * tablebase_probe(sowing.next));
        }
        ck_assert_int_eq(tablebase_probe(rows), best);
    }
}

// The move must keep the margin, too.
static void check_solver(const Position *position) {
    if (position_result(position) != RESULT_NONE || stones_in_play(position) > 16)
        return;
    Answer solved = answer_of(GAME.best, position, NO_LIMIT);
    tablebase_release();
    ck_assert_str_eq(solved.verdict, answer_of(alphabeta_search, position, NO_LIMIT).verdict);
    Position child;
    position_play(&child, position, solved.best);
    int rest = child.swept ? POINT * position_margin(&child)
                           : answer_of(alphabeta_search, &child, NO_LIMIT).score;
    ck_assert_int_eq(child.side == position->side ? rest : -rest, solved.score);
}

TEST(the_solver_agrees_with_alphabeta) {
    set_options("Hash=1 Holes=4 Stones=2 Pie=true");
    visit_random_games(3, 1, check_solver);
    set_options("Holes=5 Stones=4 Pie=false Capture=empty Threads=2");
    visit_random_games(3, 2, check_solver);
}

static double log_errors;
static int proofs;

// The target is 3 stones below what the move is expected to net, which it nearly always reaches.
static void check_proof_size(const Position *position) {
    Sowing sowings[PACKED_HOLES];
    int count = packed_sowings(pack(position), 6, sowings);
    for (const Sowing *sowing = sowings; sowing < sowings + count; sowing++) {
        int height = packed_stones(sowing->next) - tablebase.stones;
        if (sowing->again || height < 1 || height > 8)
            continue;
        static TTSlot slots[1024];
        Search search;
        search_init(&search, position, &settings.memory, &settings.random);
        NullWindow state = {worker_for(&search, 0),
                            tt_over(memset(slots, 0, sizeof slots), sizeof slots, 0), 6, 1000000};
        int target = expected_after(sowing, 6) / POINT - 3;
        null_window_search(&state, sowing->next, 1 + sowing->gain - target);
        log_errors += fabs(log(1000000 - (double)state.budget) +
                           (double)rate_child(sowing, 6, target) / RATING_PER_LOG_NODES);
        proofs++;
    }
}

TEST(the_ordering_knows_how_large_a_proof_is) {
    set_options("Stones=3 TableSize=1");
    answer_of(GAME.build, position_of("startpos"), NO_LIMIT);
    visit_random_games(30, 3, check_proof_size);
    ck_assert_int_gt(proofs, 100);
    ck_assert_double_lt(exp(log_errors / proofs), 2.5);
}

TEST(the_lookahead_keeps_to_a_node_limit_on_the_largest_board) {
    set_options("Holes=8 Stones=15 TableSize=0");
    ck_assert_int_eq(solve_start_within(3000).nodes, 3000);
}

// Under a majority the tables give only the winner, and must not change the margin.
TEST(tables_keep_majority_margins_exact) {
    set_options("Holes=3 Stones=3 Majority=true");
    const Position *start = position_of("startpos");
    Answer without = answer_of(GAME.best, start, NO_LIMIT);
    answer_of(GAME.build, start, NO_LIMIT);
    ck_assert_int_eq(tablebase.stones, 18);
    ck_assert_str_eq(answer_of(GAME.best, start, NO_LIMIT).verdict, without.verdict);
}
