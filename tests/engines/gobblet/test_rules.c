#include "engines/core/search/book.h"
#include "symmetry.h"
#include "tests/engines/core/fixture.h"

const char *const VARIANTS[] = {"Reveal=cover", "Reveal=instant", "Reveal=cover Repetition=ignore",
                                NULL};

// White's largest piece on row 1 hides the last of four black ones.
#define PINNED "fen cD,d,d,c/-,-,-,-/-,-,-,-/-,-,-,- 344 224 w"
#define SHUFFLE " 1112 4443 1211 4344"

TEST(known_move_counts) {
    ck_assert_uint_eq(count_leaves(position_of("startpos"), 3), 120960);
    ck_assert_uint_eq(
        count_leaves(position_of("fen D,-,Bd,AC/bc,D,-,aB/Bc,C,d,D/-,-,c,Cd 011 022 b"), 3),
        111276);
}

TEST(a_reserve_piece_gobbles_only_in_an_opposing_three) {
    ck_assert_contains(refusal_of("fen c,d,-,-/-,-,-,-/-,-,-,-/-,-,-,- 444 244 w moves 5111"),
                       "5111");
    ck_assert_contains(
        fen_of(position_of("fen c,d,d,-/-,-,-,-/-,-,-,-/-,-,-,- 444 234 w moves 5111")),
        "cD,d,d,-");
    ck_assert_contains(refusal_of("fen C,D,D,-/-,-,-,-/-,-,-,-/-,-,-,- 234 444 w moves 5311"),
                       "5311");
}

TEST(uncovering_four_loses_unless_the_piece_covers_the_line) {
    ck_assert_int_eq(position_result(position_of(PINNED " moves 1122")), RESULT_P2_WIN);
    ck_assert_int_eq(position_result(position_of(PINNED " moves 1114")), RESULT_NONE);
    set_option("Reveal", "instant");
    ck_assert_int_eq(position_result(position_of(PINNED " moves 1114")), RESULT_P2_WIN);
}

TEST(if_both_show_four_the_mover_loses) {
    const char *text = "fen cD,d,d,c/D,D,C,-/-,-,-,-/-,-,-,- 233 224 w moves 1124";
    ck_assert_int_eq(position_result(position_of(text)), RESULT_P2_WIN);
}

TEST(the_third_occurrence_draws) {
    ck_assert_int_eq(position_result(position_of("startpos moves 5111 6144" SHUFFLE)), RESULT_NONE);
    const Position *third = position_of("startpos moves 5111 6144" SHUFFLE SHUFFLE);
    ck_assert_int_eq(position_result(third), RESULT_DRAW);
    set_option("Repetition", "ignore");
    ck_assert_int_eq(position_result(third), RESULT_NONE);
}

TEST(impossible_piles_and_reserves_are_refused) {
    ck_assert_contains(refusal_of("fen Dc,-,-,-/-,-,-,-/-,-,-,-/-,-,-,- 344 244 w"), "too small");
    ck_assert_contains(refusal_of("fen D,-,-,-/-,-,-,-/-,-,-,-/-,-,-,- 444 444 w"), "4 pieces 'D'");
}

static Cells mirrored(Cells cells, int symmetry) {
    Cells image = 0;
    FOR_EACH_BIT (cell, cells)
        image |= (Cells)(1U << CELL_IMAGE[symmetry][cell]);
    return image;
}

TEST(every_symmetry_keeps_the_lines) {
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++)
        for (int line = 0; line < 10; line++)
            ck_assert(has_four(mirrored(LINES[line], symmetry)));
}

TEST(mirror_images_share_a_table_entry) {
    uint64_t hash = symmetric_key(position_of("startpos moves 5111 6112")).hash;
    ck_assert_uint_eq(symmetric_key(position_of("startpos moves 5344 6234")).hash, hash);
    ck_assert_uint_eq(symmetric_key(position_of("startpos moves 5222 6121")).hash, hash);
    ck_assert_uint_ne(symmetric_key(position_of("startpos moves 5111 6114")).hash, hash);
}

TEST(the_book_answers_an_image_with_an_image) {
    const Position *position = position_of("startpos moves 5112");
    Position answered, image, image_answered;
    position_play(&answered, position, book_move(position));
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        image = position_image(position, symmetry);
        ck_assert_int_ne(book_move(&image), NO_MOVE);
        position_play(&image_answered, &image, book_move(&image));
        ck_assert_uint_eq(canonical_key(&image_answered), canonical_key(&answered));
    }
}
