#include "adapters/kalah/kgp_desk.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NONE = -1, QUICK_MS = 50, SHORTEST_CLOCK_MS = 200 };

// Of the clock: when the last search should end, and when we move without the engine.
static const double SEARCH_SHARE = 0.8, WAIT_SHARE = 0.9;

static void close_state(KgpDesk *desk, int index) {
    KgpState *state = &desk->states[index];
    memmove(state, state + 1, (size_t)(--desk->count - index) * sizeof *state);
    desk->searched = desk->searched == index ? NONE : desk->searched - (desk->searched > index);
    timer_set(&desk->next_search, 0);
}

static void on_move(void *context, const char *move) {
    KgpDesk *desk = context;
    KgpState *state = &desk->states[desk->searched];
    channel_queue(desk->server, "%smove %s", state->reference.text, move);
    desk->answered += !state->has_move;
    state->has_move = true;
    if (desk->search_is_last) {
        channel_queue(desk->server, "%syield", state->reference.text);
        close_state(desk, desk->searched);
    }
    channel_flush(desk->server);
    desk->searched = NONE;
    timer_set(&desk->next_search, 0);
}

// Our rules find no move here. If there are stones to sow, the server knows best.
static void answer_without_search(KgpDesk *desk, const char *fen, const char *cause) {
    const KgpState *state = &desk->states[desk->searched];
    int hole = kalah_board_any_hole(&state->board, KALAH_SOUTH);
    fprintf(stderr, "warning: cannot search the state %s: %s\n", fen, cause);
    if (hole)
        channel_queue(desk->server, "%smove %d", state->reference.text, hole);
    else
        channel_queue(desk->server, "%serror \"There is no move\"", state->reference.text);
    channel_send(desk->server, "%syield", state->reference.text);
    close_state(desk, desk->searched);
}

static int most_urgent(const KgpDesk *desk) {
    for (int i = 0; i < desk->count; i++)
        if (!desk->states[i].has_move)
            return i;
    return 0;
}

static void search_next(void *context) {
    KgpDesk *desk = context;
    if (desk->searched != NONE || desk->count == 0)
        return;
    desk->searched = most_urgent(desk);
    const KgpState *state = &desk->states[desk->searched];
    double age = now_ms() - state->arrived_at;
    int64_t share = (int64_t)fmax((SEARCH_SHARE * desk->clock_ms - age) / desk->count, 1);
    if (desk->limits.movetime != NO_LIMIT)
        share = min64(share, desk->limits.movetime);
    desk->search_is_last = state->has_move || share <= 2 * QUICK_MS;
    char *fen = kalah_board_fen(&state->board, KALAH_SOUTH, false);
    FailsafeRequest request = {fen, .limits = desk->limits, WAIT_SHARE * desk->clock_ms - age};
    request.limits.movetime = desk->search_is_last ? share : QUICK_MS;
    Error error;
    if (!failsafe_ask(desk->failsafe, &request, on_move, desk, &error))
        answer_without_search(desk, fen, error.text);
    free(fen);
}

void kgp_desk_init(KgpDesk *desk, Failsafe *failsafe, Channel *server, Limits limits,
                   double clock_ms) {
    *desk = (KgpDesk){failsafe, server, limits, clock_ms, .searched = NONE};
    timer_init(&desk->next_search, loop_main(), search_next, desk);
}

void kgp_desk_free(KgpDesk *desk) {
    failsafe_cancel(desk->failsafe);
    timer_free(&desk->next_search);
}

bool kgp_desk_open(KgpDesk *desk, KgpReference reference, const KalahBoard *board, Error *error) {
    if (desk->count == KGP_MOST_OPEN)
        return fail(error, "%d states are open already", KGP_MOST_OPEN);
    desk->states[desk->count++] = (KgpState){reference, *board, now_ms()};
    // A long think gives way, and later goes on from the engine's hash table.
    if (desk->searched != NONE && desk->states[desk->searched].has_move) {
        failsafe_cancel(desk->failsafe);
        desk->searched = NONE;
    }
    timer_set(&desk->next_search, 0);
    return true;
}

// The clock is not announced, so a stop in mid-search is how we learn that it is shorter.
static void learn_clock(KgpDesk *desk, double elapsed) {
    if (elapsed < SHORTEST_CLOCK_MS || elapsed > SEARCH_SHARE * desk->clock_ms)
        return;
    desk->clock_ms = elapsed;
    fprintf(stderr, "warning: the server stopped a search after %.0f ms; keeping to that\n",
            elapsed);
}

void kgp_desk_stop(KgpDesk *desk, KgpReference reference) {
    for (int i = 0; i < desk->count; i++) {
        if (!text_equal(desk->states[i].reference.text, reference.text))
            continue;
        if (i == desk->searched)
            failsafe_cancel(desk->failsafe);
        learn_clock(desk, now_ms() - desk->states[i].arrived_at);
        close_state(desk, i);
        return;
    }
}
