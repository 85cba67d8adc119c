#include "adapters/pilot.h"

#include <math.h>
#include <stdlib.h>

#include "adapters/shell.h"

enum {
    MOST_ATTEMPTS = 2,
    OVERRUN_MS = 500, // past its `movetime`, before an engine is told to stop
    STOP_MS = 1000,   // to obey `stop`, before it counts as hung
    MOST_RESERVE_MS = 250
};

// A search whose request was cancelled is ABANDONED until its move has come and been dropped.
typedef enum { DOWN, PREPARING, IDLE, THINKING, ABANDONED } PilotState;

struct Pilot {
    Player player;
    Pairs rules;
    Seat *seat;
    struct event_base *referee_loop;
    Referee *referee;
    PilotState state;
    bool wants_new_game, told_to_stop;
    Timer watchdog; // for the search in progress

    // The open request, if `on_move` is set.
    OnPilotMove on_move;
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

static Briefing briefing_of(const Pilot *pilot) {
    return (Briefing){&pilot->rules, .opponent = "", .seed = NO_LIMIT, .board_seed = NO_LIMIT};
}

static SeatListener listener_of(Pilot *pilot) {
    return (SeatListener){pilot, on_ready, on_engine_move, on_fault};
}

static void prepare_engine(Pilot *pilot) {
    Briefing briefing = briefing_of(pilot);
    pilot->state = PREPARING;
    pilot->wants_new_game = false;
    seat_begin(pilot->seat, &briefing, listener_of(pilot));
}

static void stop_search(Pilot *pilot) {
    if (pilot->told_to_stop)
        return;
    pilot->told_to_stop = true;
    pilot->seat->kind->interrupt(pilot->seat);
    timer_set(&pilot->watchdog, STOP_MS);
}

static void on_watchdog(void *context) {
    Pilot *pilot = context;
    if (pilot->told_to_stop)
        seat_fault(pilot->seat, REASON_TIME, FAULT_GAME, "hangs: it does not answer 'stop'");
    else
        stop_search(pilot);
}

// A little of the time is kept back, for the answer to a `stop`.
static void start_search(Pilot *pilot) {
    double left = fmax(pilot->due_at - now_ms(), 0);
    double allowed = left - fmin(left / 20, MOST_RESERVE_MS);
    Limits limits = pilot->limits;
    if (limits.movetime != NO_LIMIT) {
        limits.movetime = (int64_t)fmin((double)limits.movetime, allowed);
        allowed = fmin(allowed, (double)limits.movetime + OVERRUN_MS);
    }
    for (int side = 0; side < 2; side++)
        if (limits.time[side] != NO_LIMIT)
            limits.time[side] = max64(limits.time[side] - (int64_t)(now_ms() - pilot->asked_at), 0);
    pilot->state = THINKING;
    pilot->told_to_stop = false;
    timer_set(&pilot->watchdog, allowed);
    pilot->seat->kind->ask(pilot->seat, referee_situation(pilot->referee), &limits);
    if (pilot->interrupted)
        stop_search(pilot);
}

// Takes the next step, if the engine is free to. A fault that is not yet reported comes first.
static void advance(Pilot *pilot) {
    bool idle = pilot->state == IDLE && !pilot->seat->faulted;
    if ((pilot->state == DOWN && pilot->on_move) || (idle && pilot->wants_new_game))
        prepare_engine(pilot);
    else if (idle && pilot->on_move && pilot->attempts < MOST_ATTEMPTS)
        start_search(pilot);
}

static void answer(Pilot *pilot, const char *move, const Info *info) {
    OnPilotMove on_move = pilot->on_move;
    pilot->on_move = NULL;
    timer_cancel(&pilot->deadline);
    free(pilot->move);
    pilot->move = text_copy(move);
    on_move(pilot->context, pilot->move, info);
}

static void fall_back(void *context) {
    Pilot *pilot = context;
    const Situation *situation = referee_situation(pilot->referee);
    Words wanted = pilot->limits.searchmoves;
    const char *move = wanted.count ? situation_legal(situation, wanted.at[0]) : NULL;
    move = move ? move : situation->legal.at[0];
    fprintf(stderr, "warning: no move from the engine%s; playing the legal move %s\n",
            pilot->attempts < MOST_ATTEMPTS ? " in time" : "", move);
    if (pilot->state == THINKING) {
        pilot->state = ABANDONED;
        stop_search(pilot);
    }
    Info none = info_none();
    answer(pilot, move, &none);
}

static void on_ready(void *context, Seat *seat) {
    (void)seat;
    Pilot *pilot = context;
    pilot->state = IDLE;
    advance(pilot);
}

static void on_engine_move(void *context, Seat *seat, const char *move, const Info *info) {
    Pilot *pilot = context;
    timer_cancel(&pilot->watchdog);
    if (pilot->state == ABANDONED) {
        on_ready(pilot, seat);
        return;
    }
    const char *legal = situation_legal(referee_situation(pilot->referee), move);
    if (!legal) {
        seat_fault(seat, REASON_ILLEGAL, FAULT_GAME, "played the illegal move '%.60s'", move);
        return;
    }
    pilot->state = IDLE;
    answer(pilot, legal, info);
}

// An engine that fails with no work to do stays down until the next request, so that one that can
// no longer start is not restarted without end.
static void on_fault(void *context, Seat *seat) {
    Pilot *pilot = context;
    bool was_searching = pilot->state == THINKING || pilot->state == ABANDONED;
    bool spoils_request = pilot->on_move && (pilot->state == THINKING || pilot->state == PREPARING);
    fprintf(stderr, "warning: the engine %s; restarting it\n", seat->fault.detail.text);
    timer_cancel(&pilot->watchdog);
    pilot->state = DOWN;
    if (spoils_request && ++pilot->attempts >= MOST_ATTEMPTS)
        timer_set(&pilot->deadline, 0);
    if (was_searching || (pilot->on_move && pilot->attempts < MOST_ATTEMPTS))
        prepare_engine(pilot);
}

Limits pilot_limits(const PilotSettings *settings) {
    Limits limits = limits_none();
    limits.movetime = settings->movetime;
    limits.depth = settings->depth;
    return limits;
}

static bool start_engine(Pilot *pilot, Error *error) {
    Briefing briefing = briefing_of(pilot);
    if (!seat_begin_now(pilot->seat, &briefing, INFINITY))
        return loop_interrupted() ? fail(error, "interrupted")
                                  : fail(error, "the engine '%.200s': %s", pilot->player.command,
                                         pilot->seat->fault.detail.text);
    pilot->seat->listener = listener_of(pilot);
    pilot->state = IDLE;
    return true;
}

Pilot *pilot_new(const char *game, const PilotSettings *settings, const Pairs *options,
                 const Pairs *rules, Error *error) {
    Pilot *pilot = allocate(1, sizeof *pilot);
    Player *player = &pilot->player;
    *player = player_for(game);
    player_rename(player, "engine");
    if (options)
        pairs_set_all(&player->options, options);
    if (rules)
        pairs_set_all(&pilot->rules, rules);
    pilot->referee_loop = loop_new();
    pilot->referee = referee_new(pilot->referee_loop, player->command, &pilot->rules);
    if (settings->engine)
        player->command = words_append(&player->texts, settings->engine);
    pilot->seat = seat_new(player, &UGI_SEAT);
    timer_init(&pilot->watchdog, loop_main(), on_watchdog, pilot);
    timer_init(&pilot->deadline, loop_main(), fall_back, pilot);
    if (referee_set_now(pilot->referee, NULL, (Words){0}, error) && start_engine(pilot, error))
        return pilot;
    pilot_free(pilot);
    return NULL;
}

void pilot_free(Pilot *pilot) {
    if (!pilot)
        return;
    timer_free(&pilot->watchdog);
    timer_free(&pilot->deadline);
    seat_free(pilot->seat);
    referee_free(pilot->referee);
    event_base_free(pilot->referee_loop);
    player_free(&pilot->player);
    pairs_clear(&pilot->rules);
    free(pilot->move);
    free(pilot);
}

Referee *pilot_referee(Pilot *pilot) {
    return pilot->referee;
}

void pilot_new_game(Pilot *pilot) {
    pilot->wants_new_game = true;
    advance(pilot);
}

bool pilot_ask(Pilot *pilot, const PilotRequest *request, OnPilotMove on_move, void *context,
               Error *error) {
    pilot_cancel(pilot);
    pilot->asked_at = now_ms();
    pilot->due_at = pilot->asked_at + request->deadline_ms;
    if (!referee_set_now(pilot->referee, request->fen, request->moves, error))
        return false;
    if (referee_situation(pilot->referee)->legal.count == 0)
        return fail(error, "the game is over");
    pilot->on_move = on_move;
    pilot->context = context;
    pilot->limits = request->limits;
    pilot->attempts = 0;
    pilot->interrupted = false;
    timer_set(&pilot->deadline, pilot->due_at - now_ms());
    advance(pilot);
    return true;
}

void pilot_interrupt(Pilot *pilot) {
    if (!pilot->on_move)
        return;
    // After a hang there is no second attempt, since the caller is already waiting.
    pilot->interrupted = true;
    pilot->attempts = max(pilot->attempts, MOST_ATTEMPTS - 1);
    if (pilot->state == THINKING)
        stop_search(pilot);
}

void pilot_cancel(Pilot *pilot) {
    pilot->on_move = NULL;
    timer_cancel(&pilot->deadline);
    if (pilot->state != THINKING)
        return;
    pilot->state = ABANDONED;
    stop_search(pilot);
}
