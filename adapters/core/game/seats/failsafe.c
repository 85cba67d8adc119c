#include "adapters/core/game/seats/failsafe.h"

#include <math.h>
#include <stdlib.h>

#include "adapters/core/io/text/print.h"

enum {
    MOST_ATTEMPTS = 2,
    OVERRUN_MS = 500, // past its `movetime`, before an engine is told to stop
    MOST_RESERVE_MS = 250
};

struct Failsafe {
    Player player;
    Pairs rules;
    Seat *seat;
    Referee *referee;
    bool down; // its fault has been reported, and it has not been restarted
    bool wants_new_game;
    Timer watchdog; // interrupts a search that overruns

    // The last request. It is open until its answer comes, or failsafe_cancel.
    bool is_open;
    Future answer;
    FailsafeRequest request;
    double asked_at, due_at;
    int attempts;
    Timer deadline;
    char *move;
};

static void prepare_engine(Failsafe *failsafe);

static void on_watchdog(void *context) {
    seat_interrupt(((Failsafe *)context)->seat);
}

// A little of the time is kept back, for the answer to a `stop`.
static void start_search(Failsafe *failsafe) {
    double left = fmax(failsafe->due_at - now_ms(), 0);
    double allowed = left - fmin(left / 20, MOST_RESERVE_MS);
    Limits limits = failsafe->request.limits;
    if (limits.movetime != NO_LIMIT) {
        limits.movetime = (int64_t)fmin((double)limits.movetime, allowed);
        allowed = fmin(allowed, (double)limits.movetime + OVERRUN_MS);
    }
    for (int side = 0; side < 2; side++)
        if (limits.time[side] != NO_LIMIT)
            limits.time[side] =
                max64(limits.time[side] - (int64_t)(now_ms() - failsafe->asked_at), 0);
    timer_set(&failsafe->watchdog, failsafe->request.interrupted ? 0 : allowed);
    seat_ask(failsafe->seat, referee_situation(failsafe->referee), &limits, INFINITY);
}

// Takes the next step, if the engine is free to. A fault that is not yet reported comes first.
static void advance(void *context, Seat *seat) {
    Failsafe *failsafe = context;
    bool idle = seat->state == SEAT_IDLE && !seat->faulted;
    if ((failsafe->down && failsafe->is_open) || (idle && failsafe->wants_new_game))
        prepare_engine(failsafe);
    else if (idle && failsafe->is_open && failsafe->attempts < MOST_ATTEMPTS)
        start_search(failsafe);
}

static void close_request(Failsafe *failsafe) {
    failsafe->is_open = false;
    timer_cancel(&failsafe->deadline);
    seat_abandon(failsafe->seat);
}

static void answer(Failsafe *failsafe, const char *move) {
    close_request(failsafe);
    failsafe->move = text_copy(move);
    future_settle(&failsafe->answer, NULL);
}

static void on_move(void *failsafe, Seat *seat) {
    answer(failsafe, seat->answer.move);
}

static void fall_back(void *context) {
    Failsafe *failsafe = context;
    const Situation *situation = referee_situation(failsafe->referee);
    Words wanted = failsafe->request.limits.searchmoves;
    const char *move = wanted.count ? situation_legal(situation, wanted.at[0]) : NULL;
    move = move ? move : situation->legal.at[0];
    print_warning("no move from the engine%s; playing the legal move %s",
                  failsafe->attempts < MOST_ATTEMPTS ? " in time" : "", move);
    answer(failsafe, move);
}

// An engine that fails with no work to do stays down until the next request, so that one that can
// no longer start is not restarted without end.
static void on_fault(void *context, Seat *seat) {
    Failsafe *failsafe = context;
    bool was_searching = seat->state == SEAT_THINKING || seat->state == SEAT_ABANDONED;
    bool spoils_request =
        failsafe->is_open && (seat->state == SEAT_THINKING || seat->state == SEAT_PREPARING);
    print_warning("the engine %s; restarting it", seat->fault.detail.text);
    failsafe->down = true;
    if (spoils_request && ++failsafe->attempts >= MOST_ATTEMPTS)
        timer_set(&failsafe->deadline, 0);
    if (was_searching || (failsafe->is_open && failsafe->attempts < MOST_ATTEMPTS))
        prepare_engine(failsafe);
}

static void prepare_engine(Failsafe *failsafe) {
    Seat *seat = failsafe->seat;
    failsafe->down = failsafe->wants_new_game = false;
    seat_begin(seat, &seat->setup, seat->events);
}

Limits failsafe_limits(const FailsafeSettings *settings) {
    Limits limits = limits_none();
    limits.movetime = settings->movetime;
    limits.depth = settings->depth;
    return limits;
}

static bool start_engine(Failsafe *failsafe, int64_t seed, Error *error) {
    Seat *seat = failsafe->seat;
    bool ready = await(seat_prepare(seat, &failsafe->rules, seed), error);
    if (seat->faulted && !loop_interrupted())
        error_set(error, "the engine '%.200s': %s", seat->player->command, seat->fault.detail.text);
    seat->events = (SeatEvents){failsafe, advance, on_move, on_fault};
    return ready;
}

Failsafe *failsafe_new(const char *game, const FailsafeSettings *settings, const Pairs *options,
                       const Pairs *rules, Error *error) {
    Failsafe *failsafe = allocate(1, sizeof *failsafe);
    Player *player = &failsafe->player;
    *player = player_for(game);
    player_rename(player, "engine");
    pairs_set_all(&player->options, options);
    pairs_set_all(&failsafe->rules, rules);
    failsafe->referee = referee_new(NULL, player->command, &failsafe->rules);
    if (settings->engine)
        player->command = words_append(&player->texts, settings->engine);
    failsafe->seat = seat_new(player, &UGI_SEAT);
    timer_init(&failsafe->watchdog, loop_main(), on_watchdog, failsafe);
    timer_init(&failsafe->deadline, loop_main(), fall_back, failsafe);
    if (await(referee_set(failsafe->referee, NULL, (Words){0}), error) &&
        start_engine(failsafe, settings->seed, error))
        return failsafe;
    failsafe_free(failsafe);
    return NULL;
}

void failsafe_free(Failsafe *failsafe) {
    if (!failsafe)
        return;
    timer_free(&failsafe->watchdog);
    timer_free(&failsafe->deadline);
    seat_free(failsafe->seat);
    referee_free(failsafe->referee);
    player_free(&failsafe->player);
    pairs_clear(&failsafe->rules);
    free(failsafe->move);
    free(failsafe);
}

Referee *failsafe_referee(Failsafe *failsafe) {
    return failsafe->referee;
}

void failsafe_new_game(Failsafe *failsafe) {
    failsafe->wants_new_game = true;
    advance(failsafe, failsafe->seat);
}

Future *failsafe_ask(Failsafe *failsafe, const FailsafeRequest *request) {
    Error error;
    close_request(failsafe);
    future_begin(&failsafe->answer);
    free(failsafe->move);
    failsafe->move = NULL;
    failsafe->asked_at = now_ms();
    failsafe->due_at = failsafe->asked_at + request->deadline_ms;
    if (!await(referee_set(failsafe->referee, request->fen, request->moves), &error))
        return future_settle(&failsafe->answer, error.text);
    if (referee_situation(failsafe->referee)->legal.count == 0)
        return future_settle(&failsafe->answer, "the game is over");
    failsafe->is_open = true;
    failsafe->request = *request;
    failsafe->attempts = request->interrupted ? MOST_ATTEMPTS - 1 : 0;
    timer_set(&failsafe->deadline, failsafe->due_at - now_ms());
    advance(failsafe, failsafe->seat);
    return &failsafe->answer;
}

const char *failsafe_move(const Failsafe *failsafe) {
    return failsafe->move;
}

void failsafe_interrupt(Failsafe *failsafe) {
    if (!failsafe->is_open)
        return;
    // After a hang there is no second attempt, since the caller is already waiting.
    failsafe->request.interrupted = true;
    failsafe->attempts = max(failsafe->attempts, MOST_ATTEMPTS - 1);
    seat_interrupt(failsafe->seat);
}

void failsafe_cancel(Failsafe *failsafe) {
    close_request(failsafe);
    future_settle(future_begin(&failsafe->answer), NULL);
}
