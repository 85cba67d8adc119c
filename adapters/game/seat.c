#include "adapters/game/seat.h"

#include <stdarg.h>
#include <stdlib.h>

#include "protocol/base/text.h"

static void report_fault(void *context) {
    Seat *seat = context;
    if (seat->listener.on_fault)
        seat->listener.on_fault(seat->listener.context, seat);
}

static void lose_patience(void *context) {
    Seat *seat = context;
    seat_fault(seat, REASON_TIME, seat->fault.gravity, "%s within %lld ms",
               seat->fault.gravity == FAULT_SILENT ? "gave no handshake" : "was not ready",
               (long long)seat->player->pace.starttime);
}

Seat *seat_new(const Player *player, const SeatKind *kind) {
    kind = kind ? kind : SEAT_KINDS[player->proto].kind;
    Seat *seat = allocate(1, kind->size);
    *seat = (Seat){.kind = kind, .player = player};
    timer_init(&seat->patience, loop_main(), lose_patience, seat);
    timer_init(&seat->fault_timer, loop_main(), report_fault, seat);
    return seat;
}

void seat_free(Seat *seat) {
    if (!seat)
        return;
    seat->kind->reset(seat, true);
    timer_free(&seat->patience);
    timer_free(&seat->fault_timer);
    free(seat);
}

void seat_begin(Seat *seat, const Briefing *briefing, SeatListener listener) {
    seat_leave(seat);
    seat->briefing = *briefing;
    seat->listener = listener;
    seat->faulted = false;
    seat->kind->begin(seat);
}

static void set_answered(void *answered, Seat *seat) {
    (void)seat;
    *(bool *)answered = true;
}

bool seat_begin_now(Seat *seat, const Briefing *briefing, double milliseconds) {
    bool answered = false;
    seat_begin(seat, briefing, (SeatListener){&answered, set_answered, NULL, set_answered});
    loop_until(loop_main(), &answered, milliseconds);
    seat_leave(seat);
    return answered && !seat->faulted;
}

void seat_leave(Seat *seat) {
    seat->listener = (SeatListener){0};
    timer_cancel(&seat->fault_timer);
}

void seat_await_ready(Seat *seat, Gravity gravity) {
    seat->fault.gravity = gravity;
    timer_set(&seat->patience, (double)seat->player->pace.starttime);
}

void seat_ready(Seat *seat) {
    timer_cancel(&seat->patience);
    if (!seat->faulted && seat->listener.on_ready)
        seat->listener.on_ready(seat->listener.context, seat);
}

void seat_move(Seat *seat, const char *move, const Info *info) {
    Info none = info_none();
    if (!seat->faulted && seat->listener.on_move)
        seat->listener.on_move(seat->listener.context, seat, move, info ? info : &none);
}

void seat_fault(Seat *seat, Reason reason, Gravity gravity, const char *format, ...) {
    if (seat->faulted)
        return;
    va_list arguments;
    va_start(arguments, format);
    char *detail = text_vformat(format, arguments);
    va_end(arguments);
    seat->faulted = true;
    seat->fault = (Fault){.reason = reason, .gravity = gravity};
    error_set(&seat->fault.detail, "%s", detail);
    free(detail);
    timer_cancel(&seat->patience);
    timer_set(&seat->fault_timer, 0);
    seat->kind->reset(seat, false);
}
