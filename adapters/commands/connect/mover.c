#include "adapters/commands/connect/mover.h"

#include <math.h>

#include "adapters/core/io/terminal/console.h"

bool mover_start_engine(Mover *mover, const char *game, const FailsafeSettings *settings,
                        const Pairs *options, const Pairs *rules, Error *error) {
    mover->failsafe = failsafe_new(game, settings, options, rules, error);
    mover->referee = mover->failsafe ? failsafe_referee(mover->failsafe) : NULL;
    return mover->failsafe != NULL;
}

bool mover_seat_person(Mover *mover, const char *game, const Pairs *rules, Error *error) {
    mover->person = player_for(game);
    mover->referee = referee_new(NULL, mover->person.command, rules);
    referee_want_drawings(mover->referee);
    mover->style = (HumanStyle){game};
    mover->seat = human_seat_new(&mover->person, &mover->style);
    return await(referee_set(mover->referee, NULL, (Words){0}), error);
}

void mover_free(Mover *mover) {
    failsafe_free(mover->failsafe);
    if (!mover->seat)
        return;
    seat_free(mover->seat);
    console_close();
    referee_free(mover->referee);
    player_free(&mover->person);
}

static void on_answer(void *typed, Seat *seat) {
    future_settle(typed, seat->faulted ? "you left before the tournament was over" : NULL);
}

static void on_move(void *typed, Seat *seat, const char *move, const Info *info) {
    (void)move, (void)info;
    on_answer(typed, seat);
}

Future *mover_ask(Mover *mover, const FailsafeRequest *request) {
    if (mover->failsafe)
        return failsafe_ask(mover->failsafe, request);
    Error error;
    const Situation *situation = referee_situation(mover->referee);
    future_begin(&mover->typed);
    if (!await(referee_set(mover->referee, request->fen, request->moves), &error))
        return future_settle(&mover->typed, error.text);
    if (situation->legal.count == 0)
        return future_settle(&mover->typed, "the game is over");
    // Beginning afresh makes the seat draw the last move as the opponent's.
    seat_begin(mover->seat, &(GameSetup){0},
               (SeatListener){&mover->typed, NULL, on_move, on_answer, on_answer});
    seat_observe(mover->seat, situation);
    seat_ask(mover->seat, situation, &request->limits, INFINITY);
    return &mover->typed;
}

const char *mover_move(const Mover *mover) {
    if (mover->failsafe)
        return failsafe_move(mover->failsafe);
    return mover->seat->answer.move ? mover->seat->answer.move : "resign";
}

void mover_cancel(Mover *mover) {
    if (mover->failsafe)
        failsafe_cancel(mover->failsafe);
    else
        mover->seat->kind->reset(mover->seat, true);
}
