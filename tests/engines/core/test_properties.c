// What must hold in every game, over seeded random positions.
#include <ctype.h>

#include "engines/core/uci/options.h"
#include "protocol/base/text.h"
#include "tests/engines/core/fixture.h"

static bool is_over(const Position *position) {
    return position_result(position) != RESULT_NONE;
}

static bool is_duel(const Position *position) {
    return !is_over(position) && !(GAME.is_solo && GAME.is_solo(position));
}

static void check_fen_round_trip(const Position *position) {
    char *fen = text_copy(fen_of(position)), *text = text_format("fen %s", fen);
    const Position *copy = position_of(text);
    ck_assert_str_eq(fen_of(copy), fen);
    // The copy's key is computed from nothing, and the original's was updated move by move.
    ck_assert_uint_eq(position_key(copy), position_key(position));
    if (!is_over(position)) {
        Move moves[MAX_MOVES], copied[MAX_MOVES];
        int count = position_moves(position, moves);
        ck_assert_int_eq(position_moves(copy, copied), count);
        ck_assert_mem_eq(moves, copied, (size_t)count * sizeof(Move));
    }
    free(fen);
    free(text);
}

TEST(a_fen_gives_back_the_position_and_its_key) {
    visit_variants(6, check_fen_round_trip);
}

static void check_move_names(const Position *position) {
    Move moves[MAX_MOVES];
    int count = position_moves(position, moves), misread = 0;
    ck_assert_int_eq(count == 0, is_over(position));
    for (int i = 0; i < count; i++) {
        MoveText name = move_text(position, moves[i]);
        misread += move_parse(position, name.text) != moves[i];
        for (char *letter = name.text; *letter; letter++)
            *letter = (char)toupper(*letter);
        misread += move_parse(position, name.text) != moves[i];
    }
    ck_assert_int_eq(misread, 0);
}

TEST(moves_are_read_back_in_either_case) {
    visit_variants(3, check_move_names);
}

static void check_agents(const Position *position) {
    for (settings.agent = 0; !is_over(position) && settings.agent < 5 + (int)GAME.agent_count;
         settings.agent++) {
        Error error;
        Move best = answer_of(settings_agent(position, false)->search, position, 1).best;
        // A planner that is cut off has no move of its own, and the engine picks one.
        if (best != NO_MOVE || (is_duel(position) && settings.agent < 5))
            ck_assert_int_eq(legal_move_named(position, move_text(position, best).text, &error),
                             best);
    }
}

TEST(every_agent_moves_legally) {
    visit_variants(1, check_agents);
}

static void check_textbook_values(const Position *position) {
    Move moves[MAX_MOVES];
    int count = position_moves(position, moves), depth = count <= 12 ? 4 : 2;
    if (count == 0)
        return;
    Answer full = answer_of(minimax_search, position, depth);
    Answer pruned = answer_of(textbook_alphabeta_search, position, depth);
    ck_assert_msg(full.score == pruned.score && full.best == pruned.best, "%s", fen_of(position));
    ck_assert_int_le(pruned.nodes, full.nodes);
}

TEST(alphabeta_equals_minimax) {
    visit_variants(1, check_textbook_values);
}

static int proofs_compared;

// Wherever plain alpha-beta can prove a value, the tuned search must prove the same one.
static void check_proof(const Position *position) {
    Move moves[MAX_MOVES];
    if (!is_duel(position))
        return;
    int depth = position_moves(position, moves) <= 10 ? 7 : 3;
    Answer plain = answer_of(textbook_alphabeta_search, position, depth);
    if (!plain.verdict[0])
        return;
    Answer tuned = answer_of(GAME.best, position, NO_LIMIT);
    ck_assert_msg(text_equal(tuned.verdict, plain.verdict), "%s: %s, not %s", fen_of(position),
                  tuned.verdict, plain.verdict);
    proofs_compared++;
}

// Some games give few such positions, so it plays on until it has enough.
static void compare_proofs(int games, int wanted) {
    for (; games <= 64 && proofs_compared < wanted; games *= 4)
        visit_variants(games, check_proof);
    ck_assert_int_ge(proofs_compared, wanted);
}

TEST(the_tuned_search_proves_what_plain_search_proves) {
    compare_proofs(2, 10);
}

TEST(threads_prove_the_same_values) {
    set_option("Threads", "3");
    compare_proofs(1, 4);
}

// Changing any one character of a fen gives a refusal or a position that can be played.
static void check_damaged_fens(const Position *position) {
    static const char JUNK[] = "/,-. 09AabdwP#\xC3";
    static Random random;
    char *text = text_copy(fen_of(position));
    text[random_below(&random, (int)strlen(text))] = JUNK[random_below(&random, sizeof JUNK)];
    Words fen = words_split(text);
    Error error = {""};
    Position damaged;
    if (position_parse(&damaged, fen, &error))
        ck_assert_int_eq(count_leaves(&damaged, 1) == 0, is_over(&damaged));
    else
        ck_assert_str_ne(error.text, "");
    free(fen.at);
    free(text);
}

TEST(a_damaged_fen_is_refused_or_playable) {
    visit_variants(20, check_damaged_fens);
}
