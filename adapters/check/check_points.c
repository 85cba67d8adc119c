#include "adapters/check/check_points.h"

#include <stdlib.h>

#include "protocol/base/text.h"

enum { QUIET_MS = 150, MOST_PLIES = 400 };

static bool await(Exam *exam, ReplyKind kind, double milliseconds) {
    return blocking_await(&exam->engine, kind, milliseconds, &exam->error);
}

static const Situation *situation(const Exam *exam) {
    return referee_situation(exam->referee);
}

static bool stays_quiet(Exam *exam, double milliseconds, const char *complaint) {
    if (await(exam, REPLY_BESTMOVE, milliseconds))
        return fail(&exam->error, "%s", complaint);
    return exam->engine.reply.kind != REPLY_GONE ||
           fail(&exam->error, "it %s", exam->engine.reply.text);
}

static bool gives_legal_move(Exam *exam, double milliseconds) {
    if (!await(exam, REPLY_BESTMOVE, milliseconds))
        return false;
    const char *move = blocking_word(&exam->engine);
    bool legal = exam->referee ? situation_legal(situation(exam), move) != NULL
                               : *move && !text_equal(move, "none");
    return legal || fail(&exam->error, "'%.60s' is not a legal move", move);
}

// As the arena does it: the referee's fen, and every move since.
static void send_position(Exam *exam) {
    if (!exam->referee) {
        blocking_send(&exam->engine, "position startpos");
        return;
    }
    char *moves = words_join(situation(exam)->moves);
    blocking_send(&exam->engine, "position fen %s%s%s", situation(exam)->start,
                  *moves ? " moves " : "", moves);
    free(moves);
}

static void go(Exam *exam, const char *limits) {
    send_position(exam);
    blocking_send(&exam->engine, "go %s", limits);
}

static bool greets(Exam *exam) {
    const Reply *reply = &exam->engine.reply;
    bool named = false;
    for (double until = now_ms() + HANDSHAKE_MS; blocking_next(&exam->engine, until);) {
        Option option;
        named |= reply->kind == REPLY_ID && text_equal(blocking_word(&exam->engine), "name");
        if ((exam->greeted = reply->kind == REPLY_HANDSHAKEN))
            return named || fail(&exam->error, "there was no 'id name' line");
        if (reply->kind != REPLY_OPTION)
            continue;
        if (!option_parse(reply->words, &option))
            return fail(&exam->error, "expected 'option name NAME type TYPE ...'");
        option_free(&option);
    }
    return blocking_failure(&exam->engine, REPLY_HANDSHAKEN, HANDSHAKE_MS, &exam->error);
}

static bool gets_ready(Exam *exam) {
    blocking_send(&exam->engine, "%snewgame", DIALECT_NAMES[exam->engine.dialect]);
    blocking_send(&exam->engine, "isready");
    return await(exam, REPLY_READY, 3 * exam->patience);
}

static bool moves_once(Exam *exam) {
    go(exam, "movetime 100");
    return gives_legal_move(exam, 100 + exam->patience) &&
           stays_quiet(exam, QUIET_MS, "it answered one 'go' twice");
}

// The best of three tries counts, so that a busy machine is not taken for a slow engine.
static bool answers_within(Exam *exam, const char *limits, double ceiling) {
    double took = 0;
    for (int tries = 0; tries < 3 && gets_ready(exam); tries++) {
        go(exam, limits);
        double started = now_ms();
        if (!gives_legal_move(exam, ceiling + exam->patience))
            return false;
        if ((took = now_ms() - started) <= ceiling)
            return true;
    }
    return took > 0 && fail(&exam->error, "the move took %.0f ms: a limit is a ceiling", took);
}

static bool keeps_movetime(Exam *exam) {
    return answers_within(exam, "movetime 200", 200);
}

static bool keeps_clock(Exam *exam) {
    return answers_within(exam,
                          exam->engine.dialect == DIALECT_UCI
                              ? "wtime 500 btime 500 winc 0 binc 0"
                              : "p1time 500 p2time 500 p1inc 0 p2inc 0",
                          500);
}

static bool plays_a_game(Exam *exam) {
    while (situation(exam)->result == RESULT_NONE && situation(exam)->moves.count < MOST_PLIES) {
        go(exam, "movetime 10");
        if (!gives_legal_move(exam, 10 + exam->patience) ||
            !referee_play_now(exam->referee, blocking_word(&exam->engine), &exam->error))
            return false;
    }
    return true;
}

static bool exits(Exam *exam, const char *complaint) {
    for (double until = now_ms() + exam->patience; blocking_next(&exam->engine, until);)
        continue;
    return exam->engine.reply.kind == REPLY_GONE || fail(&exam->error, "%s", complaint);
}

static bool quits(Exam *exam) {
    blocking_send(&exam->engine, "quit");
    return exits(exam, "it is still running after 'quit'");
}

static bool finishes_a_script(Exam *exam) {
    go(exam, "movetime 50");
    channel_end_output(process_input(driver_process(exam->engine.driver)));
    return gives_legal_move(exam, 50 + exam->patience) &&
           exits(exam, "it is still running after the end of its input");
}

static bool obeys_small_limits(Exam *exam) {
    static const char *const LIMITS[] = {"depth 1", "nodes 1", "depth 0", "nodes 0", "movetime 0"};
    for (size_t i = 0; i < COUNT(LIMITS); i++) {
        go(exam, LIMITS[i]);
        if (!gives_legal_move(exam, exam->patience))
            return false;
    }
    return true;
}

static bool waits_for_stop(Exam *exam) {
    go(exam, "infinite");
    if (!stays_quiet(exam, 2 * QUIET_MS, "it answered before 'stop'"))
        return false;
    blocking_send(&exam->engine, "stop");
    if (!gives_legal_move(exam, exam->patience))
        return false;
    blocking_send(&exam->engine, "stop");
    return stays_quiet(exam, QUIET_MS, "it answered a 'stop' with no search running");
}

static bool listens_while_searching(Exam *exam) {
    go(exam, "infinite");
    blocking_send(&exam->engine, "isready");
    return await(exam, REPLY_READY, exam->patience);
}

static bool reports_its_work(Exam *exam) {
    const Reply *reply = &exam->engine.reply;
    Info info = info_none();
    go(exam, "movetime 50");
    for (double until = now_ms() + 50 + exam->patience; blocking_next(&exam->engine, until);) {
        if (reply->kind == REPLY_INFO)
            info_parse(reply->words, exam->engine.dialect, &info);
        if (reply->kind == REPLY_OTHER && *reply->text)
            return fail(&exam->error, "this line is not part of the protocol: use 'info string'");
        if (reply->kind == REPLY_BESTMOVE && reply->words.count != 1)
            return fail(&exam->error, "'bestmove M' must be two words unless Ponder is on");
        if (reply->kind == REPLY_BESTMOVE)
            return (info.nodes != NO_LIMIT && info.time != NO_LIMIT) ||
                   fail(&exam->error, "no 'info' line gave nodes and time");
    }
    return blocking_failure(&exam->engine, REPLY_BESTMOVE, 50 + exam->patience, &exam->error);
}

static bool obeys_searchmoves(Exam *exam) {
    const char *last = situation(exam)->legal.at[situation(exam)->legal.count - 1];
    send_position(exam);
    blocking_send(&exam->engine, "go movetime 20 searchmoves %s", last);
    return gives_legal_move(exam, 20 + exam->patience) &&
           (text_same_name(blocking_word(&exam->engine), last) ||
            fail(&exam->error, "it played a move that was not listed"));
}

static bool responds(Exam *exam, const char *query, const char *expected) {
    blocking_send(&exam->engine, "query %s", query);
    if (!await(exam, REPLY_RESPONSE, exam->patience))
        return false;
    char *answer = words_join(exam->engine.reply.words);
    bool same = !expected || text_equal(answer, expected);
    free(answer);
    return same || fail(&exam->error, "expected 'response %.200s'", expected);
}

static bool lists_legal_moves(Exam *exam) {
    if (!responds(exam, "moves", NULL))
        return false;
    Words listed = exam->engine.reply.words;
    for (size_t i = 0; i < listed.count; i++)
        if (!situation_legal(situation(exam), listed.at[i]))
            return fail(&exam->error, "'%.60s' is not a legal move", listed.at[i]);
    return listed.count == situation(exam)->legal.count ||
           fail(&exam->error, "there are %zu legal moves, not %zu", situation(exam)->legal.count,
                listed.count);
}

// Any fixed stride through the legal moves gives a varied game.
static bool advance_referee(Exam *exam) {
    const Situation *now = situation(exam);
    size_t choice = (now->moves.count * now->moves.count * 7 + 3) % now->legal.count;
    return referee_play_now(exam->referee, now->legal.at[choice], &exam->error);
}

static bool answers_queries(Exam *exam) {
    for (const Situation *now = situation(exam);;) {
        bool over = now->result != RESULT_NONE;
        send_position(exam);
        if (!responds(exam, "result", RESULT_NAMES[now->result]) ||
            !responds(exam, "gameover", over ? "true" : "false") ||
            !responds(exam, "p1turn",
                      over        ? NULL
                      : now->side ? "false"
                                  : "true") ||
            !responds(exam, "fen", now->fen) || !lists_legal_moves(exam))
            return false;
        if (over || now->moves.count == MOST_PLIES)
            return true;
        if (!advance_referee(exam))
            return false;
    }
}

static bool gives_no_move(Exam *exam) {
    return await(exam, REPLY_BESTMOVE, 10 + exam->patience) &&
           (text_equal(blocking_word(&exam->engine), "none") ||
            fail(&exam->error, "expected 'bestmove none'"));
}

static bool knows_the_end(Exam *exam) {
    while (situation(exam)->result == RESULT_NONE && situation(exam)->moves.count < MOST_PLIES)
        if (!advance_referee(exam))
            return false;
    go(exam, "movetime 10");
    return situation(exam)->result == RESULT_NONE || gives_no_move(exam);
}

static bool counts_moves(Exam *exam) {
    go(exam, "perft 1");
    return await(exam, REPLY_PERFT, exam->patience) &&
           (strtoull(blocking_word(&exam->engine), NULL, 10) == situation(exam)->legal.count ||
            fail(&exam->error, "there are %zu legal moves", situation(exam)->legal.count));
}

static bool refuses_a_command(Exam *exam) {
    blocking_send(&exam->engine, "frobnicate");
    return await(exam, REPLY_REFUSAL, exam->patience) && gets_ready(exam);
}

static bool refuses_a_position(Exam *exam) {
    blocking_send(&exam->engine, "position fen nonsense");
    if (!await(exam, REPLY_REFUSAL, exam->patience))
        return false;
    blocking_send(&exam->engine, "go movetime 10");
    return gives_no_move(exam) && moves_once(exam);
}

static bool reads_loose_text(Exam *exam) {
    blocking_send(&exam->engine, "%s", "");
    blocking_send(&exam->engine, "  isready\t ");
    return await(exam, REPLY_READY, exam->patience);
}

const Point POINTS[] = {
    {"greets with its name and options", NEEDED_TO_PLAY, false, greets},
    {"answers isready after a new game", NEEDED_TO_PLAY, false, gets_ready},
    {"answers go with exactly one legal move", NEEDED_TO_PLAY, false, moves_once},
    {"moves before movetime runs out", NEEDED_TO_PLAY, false, keeps_movetime},
    {"moves before its clock runs out", NEEDED_TO_PLAY, false, keeps_clock},
    {"plays a whole game from a fen and moves", NEEDED_TO_PLAY, true, plays_a_game},
    {"exits on quit", NEEDED_TO_PLAY, false, quits},
    {"finishes its search at the end of input, and exits", FULL_PROTOCOL, false, finishes_a_script},
    {"has a legal move at the smallest limits", FULL_PROTOCOL, false, obeys_small_limits},
    {"ends go infinite on stop, and not before", FULL_PROTOCOL, false, waits_for_stop},
    {"answers isready during a search", FULL_PROTOCOL, false, listens_while_searching},
    {"reports nodes and time, and prints nothing else", FULL_PROTOCOL, false, reports_its_work},
    {"keeps to searchmoves", FULL_PROTOCOL, true, obeys_searchmoves},
    {"answers queries as the referee does", FULL_PROTOCOL, true, answers_queries},
    {"has no move in a finished game", FULL_PROTOCOL, true, knows_the_end},
    {"counts moves with go perft", FULL_PROTOCOL, true, counts_moves},
    {"refuses an unknown command, and carries on", FULL_PROTOCOL, false, refuses_a_command},
    {"refuses a bad position, and gives no move for it", FULL_PROTOCOL, false, refuses_a_position},
    {"skips empty lines, blanks and tabs", FULL_PROTOCOL, false, reads_loose_text},
};

const size_t POINT_COUNT = COUNT(POINTS);
