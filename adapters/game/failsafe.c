#include "adapters/game/failsafe.h"

#include <math.h>
#include <stdlib.h>

#include "adapters/cli/shell.h"

enum {
    MOST_ATTEMPTS = 2,
    OVERRUN_MS = 500, // past its `movetime`, before an engine is told to stop
    STOP_MS = 1000,   // to obey `stop`, before it counts as hung
    MOST_RESERVE_MS = 250
};

// A search whose request was cancelled is ABANDONED until its move has come and been dropped.
typedef enum { DOWN, PREPARING, IDLE, THINKING, ABANDONED } FailsafeState;

struct Failsafe {
    Player player;
    Pairs rules;
    Seat *seat;
    struct event_base *referee_loop;
    Referee *referee;
    FailsafeState state;
    bool wants_new_game, told_to_stop;
    Timer watchdog; // for the search in progress

    // The open request, if `on_move` is set.
    OnFailsafeMove on_move;
    void *context;
    Limits limits;
    double asked_at, due_at;
    int attempts;
    bool interrupted;
    Timer deadline;
    char *move;
};

static void on_ready(void *context, Seat *seat);
static void on_engine_move(void *context, Seat *seat, const char *move, const Info *info);
static void on_fault(void *context, Seat *seat);

static Briefing briefing_of(const Failsafe *failsafe) {
    return (Briefing){&failsafe->rules, .opponent = "", .seed = NO_LIMIT, .board_seed = NO_LIMIT};
}

static SeatListener listener_of(Failsafe *failsafe) {
    return (SeatListener){failsafe, on_ready, on_engine_move, on_fault};
}

static void prepare_engine(Failsafe *failsafe) {
    Briefing briefing = briefing_of(failsafe);
    failsafe->state = PREPARING;
    failsafe->wants_new_game = false;
    seat_begin(failsafe->seat, &briefing, listener_of(failsafe));
}

static void stop_search(Failsafe *failsafe) {
    if (failsafe->told_to_stop)
        return;
    failsafe->told_to_stop = true;
    failsafe->seat->kind->interrupt(failsafe->seat);
    timer_set(&failsafe->watchdog, STOP_MS);
}

static void on_watchdog(void *context) {
    Failsafe *failsafe = context;
    if (failsafe->told_to_stop)
        seat_fault(failsafe->seat, REASON_TIME, FAULT_GAME, "hangs: it does not answer 'stop'");
    else
        stop_search(failsafe);
}

// A little of the time is kept back, for the answer to a `stop`.
static void start_search(Failsafe *failsafe) {
    double left = fmax(failsafe->due_at - now_ms(), 0);
    double allowed = left - fmin(left / 20, MOST_RESERVE_MS);
    Limits limits = failsafe->limits;
    if (limits.movetime != NO_LIMIT) {
        limits.movetime = (int64_t)fmin((double)limits.movetime, allowed);
        allowed = fmin(allowed, (double)limits.movetime + OVERRUN_MS);
    }
    for (int side = 0; side < 2; side++)
        if (limits.time[side] != NO_LIMIT)
            limits.time[side] =
                max64(limits.time[side] - (int64_t)(now_ms() - failsafe->asked_at), 0);
    failsafe->state = THINKING;
    failsafe->told_to_stop = false;
    timer_set(&failsafe->watchdog, allowed);
    failsafe->seat->kind->ask(failsafe->seat, referee_situation(failsafe->referee), &limits);
    if (failsafe->interrupted)
        stop_search(failsafe);
}

// Takes the next step, if the engine is free to. A fault that is not yet reported comes first.
static void advance(Failsafe *failsafe) {
    bool idle = failsafe->state == IDLE && !failsafe->seat->faulted;
    if ((failsafe->state == DOWN && failsafe->on_move) || (idle && failsafe->wants_new_game))
        prepare_engine(failsafe);
    else if (idle && failsafe->on_move && failsafe->attempts < MOST_ATTEMPTS)
        start_search(failsafe);
}

static void answer(Failsafe *failsafe, const char *move, const Info *info) {
    OnFailsafeMove on_move = failsafe->on_move;
    failsafe->on_move = NULL;
    timer_cancel(&failsafe->deadline);
    free(failsafe->move);
    failsafe->move = text_copy(move);
    on_move(failsafe->context, failsafe->move, info);
}

static void fall_back(void *context) {
    Failsafe *failsafe = context;
    const Situation *situation = referee_situation(failsafe->referee);
    Words wanted = failsafe->limits.searchmoves;
    const char *move = wanted.count ? situation_legal(situation, wanted.at[0]) : NULL;
    move = move ? move : situation->legal.at[0];
    fprintf(stderr, "warning: no move from the engine%s; playing the legal move %s\n",
            failsafe->attempts < MOST_ATTEMPTS ? " in time" : "", move);
    if (failsafe->state == THINKING) {
        failsafe->state = ABANDONED;
        stop_search(failsafe);
    }
    Info none = info_none();
    answer(failsafe, move, &none);
}

static void on_ready(void *context, Seat *seat) {
    (void)seat;
    Failsafe *failsafe = context;
    failsafe->state = IDLE;
    advance(failsafe);
}

static void on_engine_move(void *context, Seat *seat, const char *move, const Info *info) {
    Failsafe *failsafe = context;
    timer_cancel(&failsafe->watchdog);
    if (failsafe->state == ABANDONED) {
        on_ready(failsafe, seat);
        return;
    }
    const char *legal = situation_legal(referee_situation(failsafe->referee), move);
    if (!legal) {
        seat_fault(seat, REASON_ILLEGAL, FAULT_GAME, "played the illegal move '%.60s'", move);
        return;
    }
    failsafe->state = IDLE;
    answer(failsafe, legal, info);
}

// An engine that fails with no work to do stays down until the next request, so that one that can
// no longer start is not restarted without end.
static void on_fault(void *context, Seat *seat) {
    Failsafe *failsafe = context;
    bool was_searching = failsafe->state == THINKING || failsafe->state == ABANDONED;
    bool spoils_request =
        failsafe->on_move && (failsafe->state == THINKING || failsafe->state == PREPARING);
    fprintf(stderr, "warning: the engine %s; restarting it\n", seat->fault.detail.text);
    timer_cancel(&failsafe->watchdog);
    failsafe->state = DOWN;
    if (spoils_request && ++failsafe->attempts >= MOST_ATTEMPTS)
        timer_set(&failsafe->deadline, 0);
    if (was_searching || (failsafe->on_move && failsafe->attempts < MOST_ATTEMPTS))
        prepare_engine(failsafe);
}

Limits failsafe_limits(const FailsafeSettings *settings) {
    Limits limits = limits_none();
    limits.movetime = settings->movetime;
    limits.depth = settings->depth;
    return limits;
}

static bool start_engine(Failsafe *failsafe, Error *error) {
    Briefing briefing = briefing_of(failsafe);
    if (!seat_begin_now(failsafe->seat, &briefing, INFINITY))
        return loop_interrupted() ? fail(error, "interrupted")
                                  : fail(error, "the engine '%.200s': %s", failsafe->player.command,
                                         failsafe->seat->fault.detail.text);
    failsafe->seat->listener = listener_of(failsafe);
    failsafe->state = IDLE;
    return true;
}

Failsafe *failsafe_new(const char *game, const FailsafeSettings *settings, const Pairs *options,
                       const Pairs *rules, Error *error) {
    Failsafe *failsafe = allocate(1, sizeof *failsafe);
    Player *player = &failsafe->player;
    *player = player_for(game);
    player_rename(player, "engine");
    if (options)
        pairs_set_all(&player->options, options);
    if (rules)
        pairs_set_all(&failsafe->rules, rules);
    failsafe->referee_loop = loop_new();
    failsafe->referee = referee_new(failsafe->referee_loop, player->command, &failsafe->rules);
    if (settings->engine)
        player->command = words_append(&player->texts, settings->engine);
    failsafe->seat = seat_new(player, &UGI_SEAT);
    timer_init(&failsafe->watchdog, loop_main(), on_watchdog, failsafe);
    timer_init(&failsafe->deadline, loop_main(), fall_back, failsafe);
    if (referee_set_now(failsafe->referee, NULL, (Words){0}, error) &&
        start_engine(failsafe, error))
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
    event_base_free(failsafe->referee_loop);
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
    advance(failsafe);
}

bool failsafe_ask(Failsafe *failsafe, const FailsafeRequest *request, OnFailsafeMove on_move,
                  void *context, Error *error) {
    failsafe_cancel(failsafe);
    failsafe->asked_at = now_ms();
    failsafe->due_at = failsafe->asked_at + request->deadline_ms;
    if (!referee_set_now(failsafe->referee, request->fen, request->moves, error))
        return false;
    if (referee_situation(failsafe->referee)->legal.count == 0)
        return fail(error, "the game is over");
    failsafe->on_move = on_move;
    failsafe->context = context;
    failsafe->limits = request->limits;
    failsafe->attempts = 0;
    failsafe->interrupted = false;
    timer_set(&failsafe->deadline, failsafe->due_at - now_ms());
    advance(failsafe);
    return true;
}

void failsafe_interrupt(Failsafe *failsafe) {
    if (!failsafe->on_move)
        return;
    // After a hang there is no second attempt, since the caller is already waiting.
    failsafe->interrupted = true;
    failsafe->attempts = max(failsafe->attempts, MOST_ATTEMPTS - 1);
    if (failsafe->state == THINKING)
        stop_search(failsafe);
}

void failsafe_cancel(Failsafe *failsafe) {
    failsafe->on_move = NULL;
    timer_cancel(&failsafe->deadline);
    if (failsafe->state != THINKING)
        return;
    failsafe->state = ABANDONED;
    stop_search(failsafe);
}
