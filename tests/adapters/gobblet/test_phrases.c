#include "adapters/gobblet/phrases.h"
#include "tests/check_main.h"

static Meaning meaning_of(const char *line) {
    Phrases phrases = {0};
    phrases_fill(&phrases);
    Meaning meaning = phrases_read(&phrases, line);
    phrases_free(&phrases);
    return meaning;
}

TEST(a_colour_is_ours_only_if_the_line_gives_it_to_us) {
    static const struct {
        const char *line;
        int side;
    } CASES[] = {{"WHITE", 0},
                 {" black ", 1},
                 {"B", 1},
                 {"COLOR: WHITE", 0},
                 {"START BLACK", 1},
                 {"YOU_ARE_BLACK", 1},
                 {"Welcome! You're playing as White.", 0},
                 {"You are player 2", 1},
                 {"You go first", 0},
                 {"You are the black player; your opponent is white", 1},
                 {"Your opponent is white", NO_SIDE},
                 {"You are playing against White", NO_SIDE},
                 {"Opponent color: black", NO_SIDE},
                 {"Player Black has connected", NO_SIDE},
                 {"Game start. White moves first", NO_SIDE},
                 {"White wins", NO_SIDE}};
    for (size_t i = 0; i < COUNT(CASES); i++)
        ck_assert_msg(meaning_of(CASES[i].line).side == CASES[i].side, "%s", CASES[i].line);
}

TEST(a_move_is_four_digits_that_stand_alone) {
    static const char *const CASES[][2] = {
        {"5112", "5112"},     {"MOVE:2344", "2344"}, {"Ply 12: Black played 6322.", "6322"},
        {"Gobblet 2008", ""}, {"port 9999", ""},     {"25000 ms", ""},
        {"id 511223", ""},    {"team1234", ""}};
    for (size_t i = 0; i < COUNT(CASES); i++)
        ck_assert_str_eq(meaning_of(CASES[i][0]).move, CASES[i][1]);
}

TEST(each_phrase_has_several_wordings) {
    static const struct {
        const char *line;
        Phrase phrase;
        bool says;
    } CASES[] = {{"YOURMOVE", PHRASE_PROMPT, true},
                 {"It is your turn.", PHRASE_PROMPT, true},
                 {"MOVE?", PHRASE_PROMPT, true},
                 {"MOVE 5112", PHRASE_PROMPT, false},
                 {"Good luck", PHRASE_PROMPT, false},
                 {"GAME_OVER", PHRASE_OVER, true},
                 {"Winner: Black", PHRASE_OVER, true},
                 {"Windows build", PHRASE_OVER, false},
                 {"Bye!", PHRASE_DONE, true},
                 {"The tournament has ended", PHRASE_DONE, true},
                 {"NAME?", PHRASE_ASKS_NAME, true},
                 {"Opponent name: Bob", PHRASE_ASKS_NAME, false},
                 {"INVALID MOVE", PHRASE_REFUSED, true},
                 {"Your opponent was disqualified", PHRASE_EXPELLED, false}};
    for (size_t i = 0; i < COUNT(CASES); i++)
        ck_assert_msg(meaning_of(CASES[i].line).says[CASES[i].phrase] == CASES[i].says, "%s",
                      CASES[i].line);
}

TEST(results_are_read_for_black) {
    static const struct {
        const char *line;
        Result result;
    } CASES[] = {{"You win!", RESULT_P2_WIN},         {"LOSS", RESULT_P1_WIN},
                 {"GAME OVER: WHITE", RESULT_P1_WIN}, {"Game over. White loses", RESULT_P2_WIN},
                 {"OVER BLACK time", RESULT_P2_WIN},  {"Draw by repetition", RESULT_DRAW},
                 {"GAME OVER", RESULT_NONE}};
    for (size_t i = 0; i < COUNT(CASES); i++)
        ck_assert_msg(phrases_result(CASES[i].line, 1) == CASES[i].result, "%s", CASES[i].line);
}
