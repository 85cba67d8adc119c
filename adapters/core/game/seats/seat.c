#include "adapters/core/game/seats/seat.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/text/print.h"
#include "protocol/base/text.h"

enum { STOP_MS = 1000 };

static void check_time(Seat *seat) {
    double left = stopwatch_left(&seat->stopwatch, seat->process);
    if (left > 0)
        timer_set(&seat->timer, left);
    else if (seat->state == SEAT_PREPARING)
        seat_fault(seat, REASON_TIME, seat->fault.severity, "%s within %.0f ms",
                   seat->fault.severity == FAULT_SILENT ? "gave no handshake" : "was not ready",
                   seat->stopwatch.allowed);
    else
        seat_fault(seat, REASON_TIME, FAULT_GAME, "made no move within %.0f ms",
                   seat->stopwatch.allowed);
}

// The timer has two uses: to report a fault from the loop, and to notice that the seat is late.
static void on_timer(void *context) {
    Seat *seat = context;
    if (seat->faulted && seat->events.on_fault)
        seat->events.on_fault(seat->events.context, seat);
    else if (seat->told_to_stop && seat->state != SEAT_PREPARING)
        seat_fault(seat, REASON_TIME, FAULT_GAME, "hangs: it does not answer 'stop'");
    else if (!seat->faulted)
        check_time(seat);
}

Seat *seat_new(const Player *player, const SeatKind *kind) {
    kind = kind ? kind : SEAT_KINDS[player->proto].kind;
    Seat *seat = allocate(1, kind->size);
    *seat = (Seat){.kind = kind, .player = player};
    timer_init_pausable(&seat->timer, loop_main(), on_timer, seat);
    return seat;
}

void seat_reset(Seat *seat, bool gently) {
    if (seat->kind->reset)
        seat->kind->reset(seat, gently);
}

void seat_free(Seat *seat) {
    if (!seat)
        return;
    seat_reset(seat, true);
    timer_free(&seat->timer);
    free(seat);
}

void seat_begin(Seat *seat, const GameSetup *setup, SeatEvents events) {
    seat_leave(seat);
    if (seat->state != SEAT_NEW && seat->state != SEAT_IDLE)
        seat_reset(seat, false);
    seat->state = SEAT_PREPARING;
    seat->setup = *setup;
    seat->events = events;
    seat->faulted = false;
    seat->stopwatch = (Stopwatch){0};
    if (seat->process)
        process_pause(seat->process, false);
    seat->remark.text[0] = '\0';
    seat->kind->begin(seat);
}

void seat_observe(Seat *seat, const Situation *situation) {
    if (seat->kind->observe && !seat->faulted)
        seat->kind->observe(seat, situation);
}

static void start_clock(Seat *seat, double allowed) {
    ClockKind clock = (ClockKind)seat->player->tc.clock_kind;
    timer_set(&seat->timer, stopwatch_start(&seat->stopwatch, seat->process, clock, allowed));
}

void seat_restart_clock(Seat *seat) {
    start_clock(seat, seat->stopwatch.allowed);
}

void seat_ask(Seat *seat, const Situation *situation, const Limits *limits, double deadline_ms) {
    seat->state = SEAT_THINKING;
    seat->situation = situation;
    seat->told_to_stop = false;
    start_clock(seat, seat->kind->keeps_own_time ? INFINITY : deadline_ms);
    if (seat->kind->ask)
        seat->kind->ask(seat, situation, limits);
}

double seat_cpu_ms(Seat *seat) {
    return stopwatch_read_cpu(&seat->stopwatch, seat->process);
}

void seat_interrupt(Seat *seat) {
    if (seat->state != SEAT_THINKING || seat->told_to_stop || seat->faulted)
        return;
    seat->told_to_stop = true;
    timer_set(&seat->timer, STOP_MS);
    if (seat->kind->interrupt)
        seat->kind->interrupt(seat);
}

void seat_abandon(Seat *seat) {
    seat_interrupt(seat);
    if (seat->state == SEAT_THINKING)
        seat->state = SEAT_ABANDONED;
}

void seat_leave(Seat *seat) {
    seat->events = (SeatEvents){0};
    timer_cancel(&seat->timer);
}

static void settle(void *context, Seat *seat) {
    (void)context;
    Error fault;
    seat_leave(seat);
    if (seat->faulted)
        seat_describe_fault(seat, &fault);
    future_settle(&seat->request, seat->faulted ? fault.text : NULL);
}

static void ask_when_ready(void *situation, Seat *seat) {
    const TimeControl *tc = &seat->player->tc;
    Limits limits = time_control_limits_alone(tc);
    seat_observe(seat, situation);
    if (!seat->faulted)
        seat_ask(seat, situation, &limits, time_control_deadline(tc, (double)tc->clock));
}

Future *seat_ask_alone(Seat *seat, const Pairs *rules, int64_t seed, const Situation *situation) {
    future_begin(&seat->request);
    seat_begin(
        seat, &(GameSetup){rules, situation ? situation->side : 0, "", seed, NO_LIMIT},
        (SeatEvents){(void *)situation, situation ? ask_when_ready : settle, settle, settle});
    return &seat->request;
}

Future *seat_prepare(Seat *seat, const Pairs *rules, int64_t seed) {
    return seat_ask_alone(seat, rules, seed, NULL);
}

bool player_try(const Player *player, const Pairs *rules, Error *error) {
    Seat *seat = seat_new(player, NULL);
    bool ready = await(seat_prepare(seat, rules, NO_LIMIT), error);
    seat_free(seat);
    return ready;
}

void seat_describe_fault(const Seat *seat, Error *error) {
    error_set(error, seat->fault.severity == FAULT_SETUP ? "%s: %s" : "%s %s", seat->player->name,
              seat->fault.detail.text);
}

void seat_await_ready(Seat *seat, Severity severity) {
    const Player *player = seat->player;
    int64_t allowed = severity == FAULT_SILENT ? player->tc.starttime : player_ready_ms(player);
    seat->fault.severity = severity;
    stopwatch_read_cpu(&seat->stopwatch, seat->process);
    timer_set(&seat->timer,
              stopwatch_start(&seat->stopwatch, seat->process, FAIR_CLOCK, (double)allowed));
}

// Entrants, the courses' programs and whatever is sandboxed compute only on their own turn.
static bool is_paused_when_idle(const Player *player) {
    return !player->ponders && (player->folder || SEAT_KINDS[player->proto].submission ||
                                player->sandbox > SANDBOX_OFF);
}

static void become_idle(Seat *seat) {
    seat->state = SEAT_IDLE;
    timer_cancel(&seat->timer);
    if (seat->process && is_paused_when_idle(seat->player))
        stopwatch_pause(&seat->stopwatch, seat->process);
}

void seat_ready(Seat *seat) {
    if (seat->faulted)
        return;
    become_idle(seat);
    if (seat->events.on_ready)
        seat->events.on_ready(seat->events.context, seat);
}

static void check_move(Seat *seat, const char *move, const Info *info) {
    const char *legal = situation_legal(seat->situation, move);
    bool resigns = !legal && text_same_name(move, "resign");
    seat->answer =
        (Answer){legal, info ? *info : info_none(), stopwatch_stop(&seat->stopwatch, seat->process),
                 stopwatch_wall_ms(&seat->stopwatch)};
    if (legal) {
        become_idle(seat);
        seat->events.on_move(seat->events.context, seat);
    } else if (resigns && seat->events.on_resign) {
        become_idle(seat);
        seat->events.on_resign(seat->events.context, seat);
    } else if (resigns) {
        seat_fault(seat, REASON_RESIGN, FAULT_GAME, "resigned");
    } else {
        char *played = text_copy(move); // the fault may close the program that holds the text
        seat_fault(seat, REASON_ILLEGAL, FAULT_GAME, "played the illegal move '%.60s'", played);
        snprintf(seat->fault.move, sizeof seat->fault.move, "%s", played);
        free(played);
    }
}

// A move that nobody waits for only shows that the seat is free again.
void seat_move(Seat *seat, const char *move, const Info *info) {
    if (seat->state == SEAT_THINKING && !seat->faulted && seat->events.on_move)
        check_move(seat, move, info);
    else if (seat->state == SEAT_THINKING || seat->state == SEAT_ABANDONED)
        seat_ready(seat);
}

void seat_report(Seat *seat, const Info *info) {
    if (seat->on_info && seat->state == SEAT_THINKING)
        seat->on_info(seat->watcher, seat, info);
}

// What the process can tell, before it is killed.
static void gather_evidence(Seat *seat, Fault *fault) {
    double cpu = stopwatch_cpu_ms(&seat->stopwatch, seat->process);
    fault->in_move = seat->state == SEAT_THINKING;
    fault->ms = stopwatch_wall_ms(&seat->stopwatch);
    fault->cpu_ms = seat->process ? cpu : NAN;
    if (!seat->process)
        return;
    const char *errors = process_last_errors(seat->process);
    size_t excess = (size_t)max64((int64_t)strlen(errors) + 1 - (int64_t)sizeof fault->errors, 0);
    snprintf(fault->errors, sizeof fault->errors, "%s", errors + excess);
    if (process_out_of_memory(seat->process))
        fault->reason = REASON_MEMORY;
}

void seat_fault(Seat *seat, Reason reason, Severity severity, const char *format, ...) {
    if (seat->faulted)
        return;
    seat->faulted = true;
    seat->fault = (Fault){.reason = reason, .severity = severity};
    ERROR_FROM_ARGUMENTS(&seat->fault.detail, format);
    gather_evidence(seat, &seat->fault);
    timer_set(&seat->timer, 0);
    seat_reset(seat, false);
}

void seat_setup_fault(Seat *seat, const char *cause) {
    if (seat->player->folder || seat->player->failure)
        seat_fault(seat, REASON_CRASH, FAULT_EARLY, "cannot be started: %s", cause);
    else
        seat_fault(seat, REASON_CRASH, FAULT_SETUP, "%s", cause);
}
