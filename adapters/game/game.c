#include "adapters/game/game.h"

#include <math.h>

enum { NOBODY = -1 };

static double cpu_ms(Seat *seat) {
    return seat->process ? process_cpu_ms(seat->process) : 0;
}

static void on_ending(void *context) {
    Game *game = context;
    for (int side = 0; side < game->seat_count; side++) {
        Seat *seat = game->seats[side];
        seat_leave(seat);
        if (seat->kind->end)
            seat->kind->end(seat, game->result);
    }
    game->setup.on_end(game->setup.context, game);
}

// If the referee is still taking the last move, `on_end` waits for its ruling.
static void finish(Game *game, Result result, Reason reason) {
    game->over = true;
    game->result = result;
    game->reason = reason;
    game->thinking = NOBODY;
    for (int side = 0; side < 2 && game->started; side++)
        game->cpu_ms[side] = fmax(cpu_ms(game->seats[side]) - game->cpu_before[side], 0);
    for (int side = 0; side < 2; side++) {
        const Seat *seat = game->seats[side];
        if (!game->detail.text[0] && seat->remark.text[0])
            error_set(&game->detail, "%s %s", seat->player->name, seat->remark.text);
    }
    if (!game->ruling_awaited)
        timer_set(&game->ending, 0);
}

static void on_fault(void *context, Seat *seat) {
    Game *game = context;
    if (game->over)
        return;
    bool fatal = seat->fault.gravity == FAULT_SETUP;
    seat_describe_fault(seat, &game->detail);
    finish(game, fatal ? RESULT_NONE : win_for(seat == game->seats[0]), seat->fault.reason);
}

static void on_resign(void *context, Seat *seat) {
    Game *game = context;
    if (!game->over)
        finish(game, win_for(seat == game->seats[0]), REASON_RESIGN);
}

static void ask_for_move(Game *game, const Situation *situation) {
    const Pace *paces[2] = {&game->seats[0]->player->pace, &game->seats[1]->player->pace};
    int side = game->thinking = situation->side;
    Limits limits = pace_limits(paces, game->clocks, side);
    seat_ask(game->seats[side], situation, &limits, pace_deadline(paces[side], game->clocks[side]));
}

static void show_position(Game *game, const Situation *situation) {
    for (int side = 0; side < game->seat_count; side++) {
        Seat *seat = game->seats[side];
        if (!game->started)
            game->cpu_before[side] = cpu_ms(seat);
        seat_observe(seat, situation);
    }
    game->started = true;
    if (game->setup.on_position)
        game->setup.on_position(game->setup.context, game);
}

static void proceed(Game *game) {
    if (game->over || game->ruling_awaited || !game->ready[0] || !game->ready[1])
        return;
    const Situation *situation = referee_situation(game->referee);
    show_position(game, situation);
    if (situation->result != RESULT_NONE)
        finish(game, situation->result, REASON_RULES);
    else if ((int64_t)situation->moves.count >= game->setup.max_moves)
        finish(game, RESULT_DRAW, REASON_MAXMOVES);
    else if (!game->seats[0]->faulted && !game->seats[1]->faulted)
        ask_for_move(game, situation);
}

static void on_ruling(void *context, const char *problem) {
    Game *game = context;
    const Situation *situation = referee_situation(game->referee);
    game->ruling_awaited = false;
    if (problem) {
        error_set(&game->detail, "%s", problem);
        finish(game, RESULT_NONE, REASON_RULES);
    } else if (game->over && game->result != RESULT_NONE && situation->result != RESULT_NONE) {
        // The move before the fault had already ended the game, so its result stands.
        game->detail.text[0] = '\0';
        finish(game, situation->result, REASON_RULES);
    } else if (game->over) {
        timer_set(&game->ending, 0);
    }
    proceed(game);
}

static void on_ready(void *context, Seat *seat) {
    Game *game = context;
    game->ready[seat != game->seats[0]] = true;
    proceed(game);
}

static json_t *count_or_null(int64_t count) {
    return count == NO_LIMIT ? json_null() : json_integer(count);
}

static void on_move(void *context, Seat *seat, const char *move, const Info *info) {
    Game *game = context;
    if (!game->over && game->setup.on_answer)
        game->setup.on_answer(game->setup.context, seat);
    if (game->over || seat->faulted)
        return;
    double *clock = &game->clocks[game->thinking];
    *clock = fmax(*clock - seat->answer.ms, 0) + (double)seat->player->pace.increment;
    json_array_append_new(game->times, json_real(round(10 * seat->answer.ms) / 10));
    json_array_append_new(game->depths, count_or_null(info->depth));
    json_array_append_new(game->nodes, count_or_null(info->nodes));
    json_array_append_new(game->scores, json_score(info));
    game->thinking = NOBODY;
    game->ruling_awaited = true;
    referee_play(game->referee, move);
}

static void forget_moves(Game *game) {
    json_decref(game->times);
    json_decref(game->scores);
    json_decref(game->depths);
    json_decref(game->nodes);
}

void game_init(Game *game, Referee *referee) {
    *game = (Game){.referee = referee};
    timer_init(&game->ending, loop_main(), on_ending, game);
}

void game_free(Game *game) {
    forget_moves(game);
    timer_free(&game->ending);
}

void game_start(Game *game, Seat *p1, Seat *p2, const GameSetup *setup) {
    p2 = p2 ? p2 : p1;
    forget_moves(game);
    *game = (Game){.referee = game->referee,
                   .seats = {p1, p2},
                   .seat_count = p1 == p2 ? 1 : 2,
                   .ready = {false, p1 == p2},
                   .setup = *setup,
                   .times = json_array(),
                   .scores = json_array(),
                   .depths = json_array(),
                   .nodes = json_array(),
                   .ruling_awaited = true,
                   .thinking = NOBODY,
                   .clocks = {(double)p1->player->pace.clock, (double)p2->player->pace.clock},
                   .ending = game->ending};
    referee_listen(game->referee, on_ruling, game);
    referee_set(game->referee, setup->start, setup->opening);
    for (int side = 0; side < game->seat_count; side++) {
        Briefing briefing = setup->briefings[side];
        briefing.side = side;
        briefing.opponent = game->seats[!side]->player->name;
        seat_begin(game->seats[side], &briefing,
                   (SeatListener){game, on_ready, on_move, on_fault, p1 == p2 ? NULL : on_resign});
    }
}

void game_describe(const Game *game, json_t *record) {
    const Situation *situation = referee_situation(game->referee);
    record_set_outcome(record, situation->start, situation->moves, game->result, game->reason,
                       game->detail.text);
    json_object_set_new(record, "opening", json_integer((json_int_t)game->setup.opening.count));
    json_object_set_new(record, "cpu",
                        json_pack("[II]", llround(game->cpu_ms[0]), llround(game->cpu_ms[1])));
    json_object_set(record, "times", game->times);
    json_object_set(record, "scores", game->scores);
    json_object_set(record, "depths", game->depths);
    json_object_set(record, "nodes", game->nodes);
}
