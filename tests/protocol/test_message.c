#include <stdlib.h>
#include <string.h>

#include "protocol/base/text.h"
#include "protocol/client/driver.h"
#include "tests/check_main.h"

// The limits parsed and written again, or the error.
static const char *rewritten(const char *text, Dialect dialect) {
    static Error result;
    Words words = words_split(text);
    Limits limits;
    if (limits_parse(words, &limits, NULL, &result)) {
        FILE *out = fmemopen(result.text, sizeof result.text, "w");
        limits_write(out, &limits, dialect);
        fclose(out);
    }
    free(words.at);
    return result.text;
}

TEST(limits_are_read_in_either_dialect) {
    ck_assert_str_eq(rewritten("wtime 5 btime -7 winc 1", DIALECT_UGI),
                     "go p1time 5 p2time 0 p1inc 1");
    ck_assert_str_eq(rewritten("p2inc 3 depth 0", DIALECT_UCI), "go depth 0 binc 3");
    ck_assert_str_eq(rewritten("searchmoves 1 2 nodes 9 solve", DIALECT_UGI),
                     "go solve nodes 9 searchmoves 1 2");
}

TEST(a_bad_limit_names_its_word) {
    ck_assert_contains(rewritten("depth banana", DIALECT_UGI), "'banana'");
    ck_assert_contains(rewritten("depth 3x", DIALECT_UGI), "'3x'");
    ck_assert_contains(rewritten("nodes -1", DIALECT_UGI), "'-1'");
    ck_assert_contains(rewritten("nodes 99999999999999999999", DIALECT_UGI),
                       "99999999999999999999");
    ck_assert_contains(rewritten("movetime", DIALECT_UGI), "movetime needs a number");
    ck_assert_contains(rewritten("quickly", DIALECT_UGI), "'quickly'");
}

TEST(a_mate_counts_plies_in_ugi_and_moves_in_uci) {
    static const int PLIES[] = {1, 3, -2, -4}, MOVES[] = {1, 2, -1, -2};
    for (size_t i = 0; i < COUNT(PLIES); i++) {
        char line[200];
        Info info = info_none(), as_ugi = info, as_uci = info;
        info.score_kind = SCORE_MATE;
        info.score = PLIES[i];
        FILE *out = fmemopen(line, sizeof line, "w");
        info_write(out, &info, DIALECT_UCI);
        fclose(out);
        Words words = words_split(line);
        info_parse(words, DIALECT_UGI, &as_ugi);
        info_parse(words, DIALECT_UCI, &as_uci);
        ck_assert_int_eq(as_ugi.score, MOVES[i]);
        ck_assert_int_eq(as_uci.score, PLIES[i]);
        free(words.at);
    }
}

TEST(the_speed_of_the_most_nodes_does_not_overflow) {
    char line[200] = "";
    Info info = info_none();
    info.nodes = INT64_MAX;
    info.time = 1000;
    FILE *out = fmemopen(line, sizeof line, "w");
    info_write(out, &info, DIALECT_UGI);
    fclose(out);
    ck_assert_str_eq(line, "info nodes 9223372036854775807 nps 9223372036854775 time 1000");
}

static void check_reply(const char *line, ReplyKind kind, const char *text) {
    Reply reply = reply_parse(line, DIALECT_UGI);
    ck_assert_int_eq(reply.kind, kind);
    ck_assert_str_eq(reply.text, text);
    reply_free(&reply);
}

TEST(replies_are_told_apart_by_whole_words) {
    check_reply(" bestmove\te2 ponder e4", REPLY_BESTMOVE, "e2 ponder e4");
    check_reply("bestmoves e2", REPLY_OTHER, "bestmoves e2");
    check_reply("info  string error: no", REPLY_REFUSAL, "no");
    check_reply("info string bestmove e2", REPLY_NOTE, "bestmove e2");
    check_reply("info string solved win margin 2", REPLY_SOLVED, "win margin 2");
    check_reply("uciok", REPLY_OTHER, "uciok");
}

TEST(a_foreign_option_line_gives_its_name_and_choices) {
    Words words = words_split("name Skill Level type combo default a b var a b var c");
    Option option;
    Error error;
    int64_t value;
    ck_assert(option_parse(words, &option));
    ck_assert_str_eq(option.name, "Skill Level");
    ck_assert(option_parse_value(&option, "A B", &value, &error) && value == 0);
    ck_assert(!option_parse_value(&option, "d", &value, &error));
    option_free(&option);
    free(words.at);
}

TEST(a_wrong_name_gets_the_nearest_right_one) {
    static const char *const NAMES[] = {"Hash", "Threads", "Heuristic"};
    Error error;
    ck_assert_int_eq(names_choose(NAMES(NAMES), "THREADS", "option", &error), 1);
    ck_assert_int_eq(names_choose(NAMES(NAMES), "thraeds", "option", &error), -1);
    ck_assert_str_eq(error.text, "unknown option 'thraeds' (nearest: 'Threads')");
}

TEST(only_printable_text_survives) {
    char text[] = "a\033[0m\t\xC3\xA9\xC2\x9B\xED\xA0\x80\xC3";
    text_make_printable(text);
    ck_assert_str_eq(text, "a?[0m \xC3\xA9??????");
}
