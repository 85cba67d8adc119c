#include "adapters/core/game/game.h"

#include <math.h>
#include <stdlib.h>

enum { NOBODY = -1 };

static void on_ending(void *context) {
    GameLoop *game = context;
    for (int side = 0; side < game->seat_count; side++) {
        Seat *seat = game->seats[side];
        seat_leave(seat);
        seat->last_reason = game->reason;
        if (seat->kind->end)
            seat->kind->end(seat, game->result);
    }
    future_settle(&game->outcome, game->result == RESULT_NONE ? game->detail.text : NULL);
}

// If the referee is still taking the last move, the outcome waits for its ruling.
static void finish(GameLoop *game, Result result, Reason reason) {
    game->over = true;
    game->result = result;
    game->reason = reason;
    game->thinking = NOBODY;
    for (int side = 0; side < 2 && game->started; side++)
        game->cpu_ms[side] = seat_cpu_ms(game->seats[side]) - game->cpu_before[side];
    for (int side = 0; side < 2; side++) {
        const Seat *seat = game->seats[side];
        if (!game->detail.text[0] && seat->remark.text[0])
            error_set(&game->detail, "%s %s", seat->player->name, seat->remark.text);
    }
    if (!game->ruling_awaited)
        timer_set(&game->ending, 0);
}

static void add_broken_rule(void *context, const char *refusal) {
    GameLoop *game = context;
    const char *rule = referee_broken_rule(game->referee);
    if (refusal && rule) {
        Seat *seat = game->seats[game->offender != game->seats[0]];
        error_set(&seat->fault.detail, "%s: %s", seat->fault.detail.text, rule);
        seat_describe_fault(seat, &game->detail);
    }
    game->ruling_awaited = false;
    timer_set(&game->ending, 0);
}

static void on_fault(void *context, Seat *seat) {
    GameLoop *game = context;
    if (game->over)
        return;
    bool fatal = seat->fault.severity == FAULT_SETUP;
    const Fault *fault = &seat->fault;
    game->offender = seat;
    seat_describe_fault(seat, &game->detail);
    if (fault->reason == REASON_TIME && fault->in_move && !isnan(fault->cpu_ms))
        error_set(&game->detail, "%s (it ran for %.0f ms, on %.0f ms of CPU)", game->detail.text,
                  fault->ms, fault->cpu_ms);
    bool asks_why = fault->move[0] && !game->ruling_awaited;
    game->ruling_awaited |= asks_why;
    finish(game, fatal ? RESULT_NONE : win_for(seat == game->seats[0]), seat->fault.reason);
    if (asks_why)
        future_then(referee_play(game->referee, fault->move), add_broken_rule, game);
}

static void on_resign(void *context, Seat *seat) {
    GameLoop *game = context;
    if (!game->over)
        finish(game, win_for(seat == game->seats[0]), REASON_RESIGN);
}

static Limits limits_of(const GameLoop *game, int side) {
    const TimeControl *tcs[2] = {&game->seats[0]->player->tc, &game->seats[1]->player->tc};
    Limits limits = time_control_limits(tcs, game->clocks, side);
    if (tcs[side]->moves > 0)
        limits.movestogo = tcs[side]->moves - game->moves_made[side] % tcs[side]->moves;
    return limits;
}

static void ask_for_move(GameLoop *game, const Situation *situation) {
    int side = game->thinking = situation->side;
    Seat *mover = game->seats[side], *other = game->seats[!side];
    if (other != mover && other->player->ponders && other->kind->ponder) {
        Limits limits = limits_of(game, !side);
        other->kind->ponder(other, situation, &limits);
    }
    Limits limits = limits_of(game, side);
    seat_ask(mover, situation, &limits,
             time_control_deadline(&mover->player->tc, game->clocks[side]));
}

static void show_position(GameLoop *game, const Situation *situation) {
    for (int side = 0; side < game->seat_count; side++) {
        Seat *seat = game->seats[side];
        if (!game->started)
            game->cpu_before[side] = seat_cpu_ms(seat);
        seat_observe(seat, situation);
    }
    game->started = true;
    if (game->spec.on_position)
        game->spec.on_position(game->spec.context, game);
}

static void proceed(GameLoop *game) {
    if (game->over || game->ruling_awaited || !game->ready[0] || !game->ready[1])
        return;
    const Situation *situation = referee_situation(game->referee);
    show_position(game, situation);
    Result ruled = adjudicate(&game->streaks, &game->spec.adjudication, situation->moves.count);
    if (situation->result != RESULT_NONE)
        finish(game, situation->result, REASON_RULES);
    else if (ruled != RESULT_NONE)
        finish(game, ruled, REASON_ADJUDICATION);
    else if ((int64_t)situation->moves.count >= game->spec.max_moves)
        finish(game, RESULT_DRAW, REASON_MAXMOVES);
    else if (!game->seats[0]->faulted && !game->seats[1]->faulted)
        ask_for_move(game, situation);
}

static void on_ruling(void *context, const char *problem) {
    GameLoop *game = context;
    const Situation *situation = referee_situation(game->referee);
    game->ruling_awaited = false;
    if (problem) {
        error_set(&game->detail, "%s", problem);
        finish(game, RESULT_NONE, REASON_RULES);
    } else if (game->over && game->result != RESULT_NONE && situation->result != RESULT_NONE) {
        // The move before the fault had already ended the game, so its result stands.
        game->detail.text[0] = '\0';
        game->offender = NULL;
        finish(game, situation->result, REASON_RULES);
    } else if (game->over) {
        timer_set(&game->ending, 0);
    }
    proceed(game);
}

static void on_ready(void *context, Seat *seat) {
    GameLoop *game = context;
    game->ready[seat != game->seats[0]] = true;
    proceed(game);
}

static void charge_clock(GameLoop *game, int side, const TimeControl *tc, double ms) {
    game->moves_made[side]++;
    game->clocks[side] = fmax(game->clocks[side] - ms, 0) + (double)tc->increment;
    if (tc->moves > 0 && game->moves_made[side] % tc->moves == 0)
        game->clocks[side] += (double)tc->clock;
}

static void note_search(GameLoop *game, int side, const Seat *seat) {
    Info info = seat->answer.info;
    if (seat->player->scores_for_p1 && side == 1)
        info.score = -info.score;
    streaks_add(&game->streaks, &game->spec.adjudication, side, &info);
    ARRAY_PUSH(game->movers, game->mover_count) = (char)('1' + side);
    json_array_append_new(game->times, json_real(round(10 * seat->answer.ms) / 10));
    json_array_append_new(game->depths, json_count(info.depth));
    json_array_append_new(game->nodes, json_count(info.nodes));
    json_array_append_new(game->scores, json_score(&info));
}

static void on_move(void *context, Seat *seat) {
    GameLoop *game = context;
    if (!game->over && game->spec.on_answer)
        game->spec.on_answer(game->spec.context, seat);
    if (game->over || seat->faulted)
        return;
    charge_clock(game, game->thinking, &seat->player->tc, seat->answer.ms);
    game->thinking_ms[game->thinking] += seat->answer.wall_ms;
    note_search(game, game->thinking, seat);
    game->thinking = NOBODY;
    game->ruling_awaited = true;
    future_then(referee_play(game->referee, seat->answer.move), on_ruling, game);
}

static void forget_moves(GameLoop *game) {
    free(game->movers);
    json_decref(game->times);
    json_decref(game->scores);
    json_decref(game->depths);
    json_decref(game->nodes);
}

void game_init(GameLoop *game, Referee *referee) {
    *game = (GameLoop){.referee = referee};
    timer_init(&game->ending, loop_main(), on_ending, game);
}

void game_free(GameLoop *game) {
    forget_moves(game);
    timer_free(&game->ending);
}

// With `tc=0+1` the clock starts with one increment.
static double first_clock(const TimeControl *tc) {
    return (double)(tc->clock ? tc->clock : tc->increment);
}

Future *game_start(GameLoop *game, Seat *p1, Seat *p2, const GameSpec *spec) {
    p2 = p2 ? p2 : p1;
    forget_moves(game);
    *game = (GameLoop){.referee = game->referee,
                       .seats = {p1, p2},
                       .seat_count = p1 == p2 ? 1 : 2,
                       .ready = {false, p1 == p2},
                       .spec = *spec,
                       .times = json_array(),
                       .scores = json_array(),
                       .depths = json_array(),
                       .nodes = json_array(),
                       .ruling_awaited = true,
                       .thinking = NOBODY,
                       .clocks = {first_clock(&p1->player->tc), first_clock(&p2->player->tc)},
                       .ending = game->ending};
    Future *ruling = referee_set(game->referee, spec->start, spec->opening);
    for (int side = 0; side < game->seat_count; side++) {
        GameSetup setup = spec->seat_setups[side];
        setup.side = side;
        setup.opponent = game->seats[!side]->player->name;
        seat_begin(game->seats[side], &setup,
                   (SeatEvents){game, on_ready, on_move, on_fault, p1 == p2 ? NULL : on_resign});
    }
    future_then(ruling, on_ruling, game);
    return &game->outcome;
}

static json_t *describe_forfeit(const Fault *fault, const char *fen) {
    json_t *forfeit = json_pack("{so}", "position", json_text(fen));
    if (fault->in_move)
        json_object_set_new(forfeit, "time", json_integer(llround(fault->ms)));
    if (fault->in_move && !isnan(fault->cpu_ms))
        json_object_set_new(forfeit, "cpu", json_integer(llround(fault->cpu_ms)));
    if (*fault->errors)
        json_object_set_new(forfeit, "stderr", json_lines(fault->errors));
    return forfeit;
}

void game_describe(const GameLoop *game, json_t *record) {
    const Situation *situation = referee_situation(game->referee);
    record_set_outcome(record, situation->start, situation->moves, game->result, game->reason,
                       game->detail.text);
    json_object_set_new(record, "opening", json_integer((json_int_t)game->spec.opening.count));
    json_object_set_new(record, "cpu",
                        json_pack("[II]", llround(game->cpu_ms[0]), llround(game->cpu_ms[1])));
    json_object_set(record, "times", game->times);
    json_object_set(record, "scores", game->scores);
    json_object_set(record, "depths", game->depths);
    json_object_set(record, "nodes", game->nodes);
    json_object_set_new(record, "movers",
                        json_stringn(game->movers ? game->movers : "", game->mover_count));
    if (game->offender)
        json_object_set_new(record, "forfeit",
                            describe_forfeit(&game->offender->fault, situation->fen));
}
