#include "adapters/commands/check/check_points.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/text/print.h"

enum { QUIET_MS = 150, MOST_PLIES = 400 };

static void note(Check *check, const char *mark, const char *line) {
    char(*lines)[sizeof check->transcript[0]] = check->transcript;
    memmove(lines, lines + 1, (TRANSCRIPT_LINES - 1) * sizeof *lines);
    snprintf(lines[TRANSCRIPT_LINES - 1], sizeof *lines, "%s %.110s", mark, line);
    text_make_printable(lines[TRANSCRIPT_LINES - 1]);
}

static void on_reply(void *context, const Reply *reply) {
    Check *check = context;
    Option option;
    note(check, ">", reply->line);
    check->named |= reply->kind == REPLY_ID && text_equal(reply->word, "name");
    if (reply->kind == REPLY_OTHER && *reply->text)
        snprintf(check->stray, sizeof check->stray, "%s", reply->line);
    if (reply->kind == REPLY_OPTION && option_parse(reply->words, &option))
        option_free(&option);
    else if (reply->kind == REPLY_OPTION && !check->bad_option[0])
        snprintf(check->bad_option, sizeof check->bad_option, "%s", reply->line);
}

bool check_start(Check *check, EngineSetup setup) {
    setup.on_reply = on_reply;
    setup.context = check;
    engine_free(check->engine);
    *check = (Check){engine_new(&setup), check->referee, check->patience};
    note(check, "<", DIALECT_NAMES[setup.dialect]);
    return await(engine_start(check->engine, HANDSHAKE_MS), &check->error);
}

static const Reply *last_reply(const Check *check) {
    return &check->engine->driver->reply;
}

PRINTF_LIKE(2) static void say(Check *check, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *line = text_vformat(format, arguments);
    va_end(arguments);
    note(check, "<", line);
    driver_line(check->engine->driver, line);
    free(line);
}

static bool expect(Check *check, ReplyKind kind, double milliseconds) {
    if (!await(engine_expect(check->engine, kind, milliseconds), &check->error))
        return false;
    note(check, ">", last_reply(check)->line);
    return true;
}

static const Situation *situation(const Check *check) {
    return referee_situation(check->referee);
}

static bool stays_quiet(Check *check, double milliseconds, const char *complaint) {
    if (expect(check, REPLY_BESTMOVE, milliseconds))
        return fail(&check->error, "%s", complaint);
    return !check->engine->ending.text[0];
}

static bool gives_legal_move(Check *check, double milliseconds) {
    if (!expect(check, REPLY_BESTMOVE, milliseconds))
        return false;
    const char *move = last_reply(check)->word;
    bool legal = check->referee ? situation_legal(situation(check), move) != NULL
                                : *move && !text_equal(move, "none");
    if (legal)
        return true;
    error_set(&check->error, "'%.60s' is not a legal move", move);
    if (check->referee && !await(referee_play(check->referee, move), &(Error){0}) &&
        referee_broken_rule(check->referee))
        error_set(&check->error, "%s: %s", check->error.text, referee_broken_rule(check->referee));
    return false;
}

// As the arena does it: the referee's fen, and every move since.
static void send_position(Check *check) {
    if (!check->referee) {
        say(check, "position startpos");
        return;
    }
    char *moves = words_join(situation(check)->moves);
    say(check, "position fen %s%s%s", situation(check)->start, *moves ? " moves " : "", moves);
    free(moves);
}

static void go(Check *check, const char *limits) {
    send_position(check);
    say(check, "go %s", limits);
}

static bool greets(Check *check) {
    if (check->bad_option[0])
        return fail(&check->error, "expected 'option name NAME type TYPE ...', not '%s'",
                    check->bad_option);
    return check->named || fail(&check->error, "there was no 'id name' line");
}

// An idle engine may set up its tables before it answers `isready`.
static bool await_setting_up(Check *check) {
    return expect(check, REPLY_READY, 3 * check->patience);
}

static bool gets_ready(Check *check) {
    say(check, "%snewgame", DIALECT_NAMES[check->engine->setup.dialect]);
    say(check, "isready");
    return await_setting_up(check);
}

static bool moves_once(Check *check) {
    go(check, "movetime 100");
    return gives_legal_move(check, 100 + check->patience) &&
           stays_quiet(check, QUIET_MS, "it answered one 'go' twice");
}

// The best of three tries counts, so that a busy machine is not taken for a slow engine.
static bool answers_within(Check *check, const char *limits, double ceiling) {
    double took = 0;
    for (int tries = 0; tries < 3 && gets_ready(check); tries++) {
        go(check, limits);
        double started = now_ms();
        if (!gives_legal_move(check, ceiling + check->patience))
            return false;
        if ((took = now_ms() - started) <= ceiling)
            return true;
    }
    return took > 0 && fail(&check->error, "the move took %.0f ms: a limit is a ceiling", took);
}

static bool keeps_movetime(Check *check) {
    return answers_within(check, "movetime 200", 200);
}

static bool keeps_clock(Check *check) {
    return answers_within(check,
                          check->engine->setup.dialect == DIALECT_UCI
                              ? "wtime 500 btime 500 winc 0 binc 0"
                              : "p1time 500 p2time 500 p1inc 0 p2inc 0",
                          500);
}

static bool plays_a_game(Check *check) {
    while (situation(check)->result == RESULT_NONE && situation(check)->moves.count < MOST_PLIES) {
        go(check, "movetime 10");
        if (!gives_legal_move(check, 10 + check->patience) ||
            !await(referee_play(check->referee, last_reply(check)->word), &check->error))
            return false;
    }
    return true;
}

static bool exits(Check *check, const char *complaint) {
    expect(check, REPLY_GONE, check->patience);
    return check->engine->ending.text[0] || fail(&check->error, "%s", complaint);
}

static bool quits(Check *check) {
    say(check, "quit");
    return exits(check, "it is still running after 'quit'");
}

static bool finishes_a_script(Check *check) {
    go(check, "movetime 50");
    channel_end_output(process_input(check->engine->driver->process));
    return gives_legal_move(check, 50 + check->patience) &&
           exits(check, "it is still running after the end of its input");
}

static bool obeys_small_limits(Check *check) {
    static const char *const LIMITS[] = {"depth 1", "nodes 1", "depth 0", "nodes 0", "movetime 0"};
    for (size_t i = 0; i < COUNT(LIMITS); i++) {
        go(check, LIMITS[i]);
        if (!gives_legal_move(check, check->patience))
            return false;
    }
    return true;
}

static bool waits_for_stop(Check *check) {
    go(check, "infinite");
    if (!stays_quiet(check, 2 * QUIET_MS, "it answered before 'stop'"))
        return false;
    say(check, "stop");
    if (!gives_legal_move(check, check->patience))
        return false;
    say(check, "stop");
    return stays_quiet(check, QUIET_MS, "it answered a 'stop' with no search running");
}

static bool listens_while_searching(Check *check) {
    go(check, "infinite");
    say(check, "isready");
    return expect(check, REPLY_READY, check->patience);
}

static bool reports_its_work(Check *check) {
    const Info *info = &check->engine->driver->report.info;
    check->stray[0] = '\0';
    go(check, "movetime 50");
    if (!expect(check, REPLY_BESTMOVE, 50 + check->patience))
        return false;
    if (check->stray[0])
        return fail(&check->error, "'%s' is not part of the protocol: use 'info string'",
                    check->stray);
    if (last_reply(check)->words.count != 1)
        return fail(&check->error, "'bestmove M' must be two words unless Ponder is on");
    return (info->nodes != NO_LIMIT && info->time != NO_LIMIT) ||
           fail(&check->error, "no 'info' line gave nodes and time");
}

static bool obeys_searchmoves(Check *check) {
    const char *last = situation(check)->legal.at[situation(check)->legal.count - 1];
    send_position(check);
    say(check, "go movetime 20 searchmoves %s", last);
    return gives_legal_move(check, 20 + check->patience) &&
           (text_same_name(last_reply(check)->word, last) ||
            fail(&check->error, "it played a move that was not listed"));
}

static bool responds(Check *check, const char *query, const char *expected) {
    say(check, "query %s", query);
    if (!expect(check, REPLY_RESPONSE, check->patience))
        return false;
    char *answer = words_join(last_reply(check)->words);
    bool same = !expected || text_equal(answer, expected);
    free(answer);
    return same || fail(&check->error, "expected 'response %.200s'", expected);
}

static bool lists_legal_moves(Check *check) {
    if (!responds(check, "moves", NULL))
        return false;
    Words listed = last_reply(check)->words;
    for (size_t i = 0; i < listed.count; i++)
        if (!situation_legal(situation(check), listed.at[i]))
            return fail(&check->error, "'%.60s' is not a legal move", listed.at[i]);
    return listed.count == situation(check)->legal.count ||
           fail(&check->error, "there are %zu legal moves, not %zu", situation(check)->legal.count,
                listed.count);
}

// Any fixed stride through the legal moves gives a varied game.
static bool advance_referee(Check *check) {
    const Situation *now = situation(check);
    size_t choice = (now->moves.count * now->moves.count * 7 + 3) % now->legal.count;
    return await(referee_play(check->referee, now->legal.at[choice]), &check->error);
}

static bool answers_queries(Check *check) {
    for (const Situation *now = situation(check);;) {
        const char *p1turn = now->side ? "false" : "true";
        bool over = now->result != RESULT_NONE;
        send_position(check);
        if (!responds(check, "result", RESULT_NAMES[now->result]) ||
            !responds(check, "gameover", over ? "true" : "false") ||
            !responds(check, "p1turn", over ? NULL : p1turn) || !responds(check, "fen", now->fen) ||
            !lists_legal_moves(check))
            return false;
        if (over || now->moves.count == MOST_PLIES)
            return true;
        if (!advance_referee(check))
            return false;
    }
}

static bool gives_no_move(Check *check) {
    return expect(check, REPLY_BESTMOVE, 10 + check->patience) &&
           (text_equal(last_reply(check)->word, "none") ||
            fail(&check->error, "expected 'bestmove none'"));
}

static bool knows_the_end(Check *check) {
    while (situation(check)->result == RESULT_NONE && situation(check)->moves.count < MOST_PLIES)
        if (!advance_referee(check))
            return false;
    go(check, "movetime 10");
    return situation(check)->result == RESULT_NONE || gives_no_move(check);
}

static bool counts_moves(Check *check) {
    go(check, "perft 1");
    return expect(check, REPLY_PERFT, check->patience) &&
           (strtoull(last_reply(check)->word, NULL, 10) == situation(check)->legal.count ||
            fail(&check->error, "there are %zu legal moves", situation(check)->legal.count));
}

static bool refuses_a_command(Check *check) {
    say(check, "frobnicate");
    return expect(check, REPLY_REFUSAL, check->patience) && gets_ready(check);
}

static bool refuses_a_position(Check *check) {
    say(check, "position fen nonsense");
    if (!expect(check, REPLY_REFUSAL, check->patience))
        return false;
    say(check, "go movetime 10");
    return gives_no_move(check) && moves_once(check);
}

static bool reads_loose_text(Check *check) {
    say(check, "%s", "");
    say(check, "  isready\t ");
    return await_setting_up(check);
}

const CheckPoint POINTS[] = {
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
