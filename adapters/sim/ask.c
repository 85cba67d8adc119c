#include "adapters/sim/ask.h"

#include <math.h>

#include "protocol/base/text.h"

typedef struct {
    const Situation *situation;
    Answer *answer;
    double asked_at;
    bool done;
} Question;

static bool describe_fault(const Seat *seat, Error *error) {
    if (loop_interrupted())
        return fail(error, "interrupted");
    return fail(error, seat->fault.gravity == FAULT_SETUP ? "%s: %s" : "%s %s", seat->player->name,
                seat->fault.detail.text);
}

bool seat_prepare(Seat *seat, const Pairs *rules, int64_t seed, Error *error) {
    Briefing briefing = {.rules = rules, .opponent = "", .seed = seed, .board_seed = NO_LIMIT};
    return seat_begin_now(seat, &briefing, INFINITY) || describe_fault(seat, error);
}

static void on_move(void *context, Seat *seat, const char *move, const Info *info) {
    Question *question = context;
    Answer *answer = question->answer;
    const char *legal = situation_legal(question->situation, move);
    *answer = (Answer){.info = *info, .ms = now_ms() - question->asked_at};
    question->done = true;
    if (legal)
        snprintf(answer->move, sizeof answer->move, "%s", legal);
    else if (text_same_name(move, "resign"))
        seat_fault(seat, REASON_RESIGN, FAULT_GAME, "resigned");
    else
        seat_fault(seat, REASON_ILLEGAL, FAULT_GAME, "played the illegal move '%.60s'", move);
}

static void on_fault(void *context, Seat *seat) {
    (void)seat;
    ((Question *)context)->done = true;
}

bool seat_answer(Seat *seat, const Situation *situation, Answer *answer, Error *error) {
    if (seat->faulted)
        return describe_fault(seat, error);
    const Pace *pace = &seat->player->pace;
    double clock = (double)pace->clock;
    double deadline = seat->kind->keeps_own_time ? INFINITY : pace_deadline(pace, clock);
    Limits limits =
        pace_limits((const Pace *[]){pace, pace}, (double[]){clock, clock}, situation->side);
    if (seat->kind->observe)
        seat->kind->observe(seat, situation);
    Question question = {situation, answer, now_ms(), false};
    seat->listener = (SeatListener){&question, NULL, on_move, on_fault};
    seat->kind->ask(seat, situation, &limits);
    if (!loop_until(loop_main(), &question.done, deadline))
        seat_fault(seat, REASON_TIME, FAULT_GAME, "made no move within %.0f ms", deadline);
    seat_leave(seat);
    return !seat->faulted || describe_fault(seat, error);
}
