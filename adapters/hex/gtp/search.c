// The fail-safe player behind `plywood gtp`: starting it, and asking it for results and moves.
#include <math.h>
#include <stdlib.h>

#include "adapters/hex/gtp/session.h"

enum { DEFAULT_MOVETIME = 1000, LIMITED_MOVETIME = 60000 };

bool gtp_start_engine(GtpSession *session, Error *error) {
    Pairs rules = {0};
    const char *swap = session->allow_swap ? "true" : "false";
    pairs_add(&rules, "Swap", swap, "");
    if (pairs_get(&session->options, "Swap"))
        pairs_set(&session->options, "Swap", swap, "");
    Failsafe *failsafe = failsafe_new("hex", &session->settings, &session->options, &rules, error);
    pairs_clear(&rules);
    if (!failsafe)
        return false;
    failsafe_free(session->failsafe);
    session->failsafe = failsafe;
    return true;
}

bool gtp_result(const Call *call, const char *fen, Result *result) {
    Referee *referee = failsafe_referee(call->session->failsafe);
    if (!await(referee_set(referee, fen, (Words){0}), call->error))
        return false;
    *result = referee_situation(referee)->result;
    return true;
}

static FailsafeRequest request_for(const GtpSession *session, int colour, const char *fen) {
    FailsafeRequest request = {fen, .limits = failsafe_limits(&session->settings), INFINITY,
                               gtp_is_interrupted(session)};
    Limits *limits = &request.limits;
    limits->nodes = session->nodes ? session->nodes : NO_LIMIT;
    bool has_limit = limits->depth != NO_LIMIT || session->nodes;
    if (session->clocks[colour].running)
        request.deadline_ms = gtp_clock_limit(&session->clocks[colour], limits);
    else if (limits->movetime == NO_LIMIT)
        limits->movetime = has_limit ? LIMITED_MOVETIME : DEFAULT_MOVETIME;
    return request;
}

bool gtp_generate_move(const Call *call, HexName *move) {
    GtpSession *session = call->session;
    int colour = call->colour;
    double started = now_ms();
    Stones stones = gtp_history_board(&session->history, colour);
    // After a swap, White may face a lone stone, which the engine would offer to swap again. So it
    // is asked about the mirrored position, as Black.
    bool mirrored = colour == HEX_WHITE && stones_count(&stones) == 1 && session->history.count > 1;
    if (mirrored)
        stones = stones_exchanged(&stones);
    char *fen = stones_fen(&stones, mirrored ? HEX_BLACK : colour);
    FailsafeRequest request = request_for(session, colour, fen);
    Result result;
    bool ok =
        gtp_result(call, fen, &result) &&
        (result != RESULT_NONE || await(failsafe_ask(session->failsafe, &request), call->error));
    free(fen);
    if (!ok)
        return false;
    const char *answer = result == RESULT_NONE ? failsafe_move(session->failsafe) : "resign";
    gtp_clock_charge(&session->clocks[colour], now_ms() - started);
    HexCell cell;
    if (hex_cell_parse(answer, stones.size, &cell, call->error))
        *move = hex_cell_name(mirrored ? hex_cell_mirrored(cell) : cell);
    else
        *move = hex_is_swap(answer) ? (HexName){"swap-pieces"} : (HexName){"resign"};
    return true;
}
