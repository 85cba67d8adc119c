// Each of the solver's shortcuts, held against plain search.
#include "engines/core/search/book.h"
#include "engines/core/uci/options.h"
#include "ordering/features.h"
#include "symmetry.h"
#include "tests/engines/core/fixture.h"
#include "verdict_table.h"

enum { REMEMBERED = 1 << 20 };

static bool mover_wins(const Position *position) {
    static uint64_t known[REMEMBERED];
    uint64_t key = scramble(position_key(position)) << 1, *slot = &known[(key >> 1) % REMEMBERED];
    if ((*slot ^ key) <= 1)
        return *slot & 1;
    Move moves[MAX_MOVES];
    bool wins = false;
    for (int i = position_moves(position, moves) - 1; i >= 0 && !wins; i--) {
        Position child;
        position_play(&child, position, moves[i]);
        wins = !mover_wins(&child);
    }
    *slot = key | wins;
    return wins;
}

static void load(void) {
    Search search;
    search_init(&search, position_of("startpos"), &settings.memory, &settings.random);
    tablebase_load(&search, 0);
}

// Grows a few groups at random, which may touch.
static Position random_position(Random *random, int stones) {
    Position position;
    Error error;
    position_clear(&position, 2 + random_below(random, 7), 9 + random_below(random, 6), &error);
    position.side = (uint8_t)random_below(random, 2);
    for (int seeds = 1 + random_below(random, 4); count_wide(all_stones(&position)) < stones;) {
        Cells cell =
            wide_bit(random_below(random, position.rows * position.cols)) & ~all_stones(&position);
        if (cell && (seeds-- > 0 || cell & next_to(&position, all_stones(&position))))
            position.stones[random_below(random, 2)] |= cell;
    }
    return position;
}

static FormInfo record_of(const char *fen) {
    const Position *position = position_of(fen);
    return form_info(&tablebase.forms,
                     form_of_group(all_stones(position), position->stones[BLACK], position->cols));
}

TEST(small_groups_have_their_known_values) {
    load();
    FormInfo star = record_of("fen Pp w"), up = record_of("fen PPp w"),
             two_up_star = record_of("fen PPPp w");
    ck_assert(star.least == 0 && star.star == 1);
    ck_assert(up.least == 1 && up.star == 0);
    ck_assert(two_up_star.least == 2 && two_up_star.star == 1);
    ck_assert(record_of("fen ppP w").most == -1);
    FormInfo zero = record_of("fen PpPpPp w"), plus_or_minus = record_of("fen PpPp w");
    ck_assert(zero.least == 0 && zero.star == 0);
    ck_assert(plus_or_minus.star == NOT_UPS && plus_or_minus.least == 0 && plus_or_minus.most == 0);
}

TEST(values_and_atomic_weights_never_misjudge_a_sum) {
    load();
    Random random = random_seeded(1);
    int by_weight = 0;
    for (int i = 0; i < 3000; i++) {
        Position position =
            *position_of(i % 2 ? "fen ppp1ppp1ppp/ppp1ppp1ppp w" : "fen ppppppp/7/ppppppp w");
        for (int holes = 0; holes < 3; holes++)
            position.stones[BLACK] &=
                ~wide_bit(random_below(&random, position.rows * position.cols));
        position.stones[WHITE] = position.stones[BLACK] & random_next(&random);
        position.stones[BLACK] ^= position.stones[WHITE];
        Sum sum = sum_of(&position);
        Verdict verdict = sum_verdict(&sum);
        ck_assert_msg(!verdict || (verdict == WON) == mover_wins(&position), "%s",
                      fen_of(&position));
        by_weight += verdict && sum.part_count > 1;
    }
    ck_assert_int_gt(by_weight, 100);
}

static void check_solves(uint64_t seed) {
    Random random = random_seeded(seed);
    set_options("Hash=1 TableSize=0");
    for (int i = 0; i < 300; i++) {
        Position position = random_position(&random, 10 + i % 9), child;
        if (position_result(&position) != RESULT_NONE)
            continue;
        Answer answer = answer_of(GAME.best, &position, i % 2 ? NO_LIMIT : 14);
        position_play(&child, &position, answer.best);
        ck_assert_msg(strcmp(answer.verdict, mover_wins(&position) ? "win" : "loss") == 0, "%s",
                      fen_of(&position));
        ck_assert_msg(!mover_wins(&position) || !mover_wins(&child), "%s", fen_of(&position));
    }
}

TEST(the_solver_and_the_player_agree_with_plain_search) {
    check_solves(2);
}

TEST(they_do_so_on_three_threads) {
    set_option("Threads", "3");
    check_solves(3);
}

TEST(two_large_groups_are_solved_by_their_outcome_classes) {
    Random random = random_seeded(4);
    set_options("Hash=1 TableSize=0");
    for (int i = 0; i < 40; i++) {
        Position position = *position_of("fen pppp1pppp/pppp1pppp w");
        position.stones[WHITE] = position.stones[BLACK] & random_next(&random);
        position.stones[BLACK] ^= position.stones[WHITE];
        ck_assert_str_eq(answer_of(GAME.best, &position, NO_LIMIT).verdict,
                         mover_wins(&position) ? "win" : "loss");
    }
}

// Most moves skip the flood fill, and must still give the sum that it would.
TEST(options_are_the_sums_of_the_positions_after_the_moves) {
    load();
    Random random = random_seeded(5);
    for (int i = 0; i < 500; i++) {
        Position position = random_position(&random, 8 + i % 10), after;
        Sum sum = sum_of(&position), children[sum_count_options(&sum) + 1];
        Move moves[MAX_MOVES];
        int count = min(sum_options(&sum, children), position_moves(&sum.large, moves));
        for (int j = 0; j < count && all_stones(&sum.large) == all_stones(&position); j++) {
            position_play(&after, &position, moves[j]);
            Sum expected = sum_of(&after);
            ck_assert(sum_key(&children[j]).hash == sum_key(&expected).hash &&
                      sum_key(&children[j]).check == sum_key(&expected).check &&
                      children[j].large_count == expected.large_count);
        }
    }
}

TEST(sums_that_share_a_hash_are_told_apart) {
    VerdictSlot slots[BUCKET] = {0};
    SolverMemory table = {slots, sizeof slots};
    verdict_store(&table, (TTKey){~0ULL, 1 << DATA_BITS}, WON, INT64_MAX);
    ck_assert_int_eq(verdict_probe(&table, (TTKey){~0ULL, 1 << DATA_BITS}), WON);
    ck_assert_int_eq(verdict_probe(&table, (TTKey){~0ULL, 2 << DATA_BITS}), UNDECIDED);
}

TEST(the_ordering_rates_mirror_images_alike) {
    load();
    Random random = random_seeded(6);
    for (int i = 0; i < 100; i++) {
        Position position = random_position(&random, 18), image;
        position_image(&image, &position, i % IMAGES);
        Sum sum = sum_of(&position), mirrored = sum_of(&image);
        ck_assert_int_eq(rate_child(&sum), rate_child(&mirrored));
    }
}

TEST(the_longest_game_fits_on_the_stack) {
    set_options("Rows=16 Cols=8 TableSize=0");
    Answer answer = solve_start_within(300);
    ck_assert_int_eq(answer.nodes, 300);
    ck_assert_int_ne(answer.best, NO_MOVE);
}

TEST(large_opposite_groups_cancel) {
    load();
    Sum sum =
        sum_of(position_of("fen PpPpP1pPpPp/pPpPp1PpPpP/PpPpP1pPpPp/pPpPp1PpPpP/PpPP2pPpp1 w"));
    ck_assert_int_eq(sum_verdict(&sum), LOST);
}

TEST(the_book_answers_every_image_alike) {
    const Position *position = position_of("startpos moves c2c3");
    Position answered, seen, seen_answered;
    position_play(&answered, position, book_move(position));
    for (int image = 0; image < IMAGES; image++) {
        ck_assert(position_image(&seen, position, image));
        ck_assert_int_ne(book_move(&seen), NO_MOVE);
        position_play(&seen_answered, &seen, book_move(&seen));
        ck_assert(canonical_key(&seen_answered) == canonical_key(&answered));
    }
}
