#include "adapters/kalah/kgp_queue.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NONE = -1, QUICK_MS = 50, SHORTEST_CLOCK_MS = 200, MOVES_TO_COME = 20 };

// The last search ends at the first share of the server's clock. At the second, we stop waiting
// for the engine and play any legal move.
static const double SEARCH_SHARE = 0.8, WAIT_SHARE = 0.9;

static void close_state(KgpQueue *queue, int index) {
    KgpState *state = &queue->states[index];
    if (queue->time_mode == KGP_ABSOLUTE)
        queue->announced_ms = fmax(queue->announced_ms - (now_ms() - state->arrived_at), 0);
    memmove(state, state + 1, (size_t)(--queue->count - index) * sizeof *state);
    queue->searched = queue->searched == index ? NONE : queue->searched - (queue->searched > index);
    timer_set(&queue->next_search, 0);
}

// By our rules the game is over, but the server asks for a move: sow any hole that has stones.
static void answer_without_search(KgpQueue *queue, const char *cause) {
    const KgpState *state = &queue->states[queue->searched];
    int hole = kalah_board_any_hole(&state->board, KALAH_SOUTH);
    char *fen = kalah_board_fen(&state->board, KALAH_SOUTH, false);
    print_warning("cannot search the state %s: %s", fen, cause);
    free(fen);
    if (hole)
        channel_queue(queue->client->channel, "%smove %d", state->reference.text, hole);
    else
        channel_queue(queue->client->channel, "%serror \"There is no move\"",
                      state->reference.text);
    channel_send(queue->client->channel, "%syield", state->reference.text);
    close_state(queue, queue->searched);
}

static void on_move(void *context, const char *problem) {
    KgpQueue *queue = context;
    if (problem) {
        answer_without_search(queue, problem);
        return;
    }
    KgpState *state = &queue->states[queue->searched];
    channel_queue(queue->client->channel, "%smove %s", state->reference.text,
                  failsafe_move(queue->client->failsafe));
    queue->answered += !state->has_move;
    state->has_move = true;
    if (queue->search_is_last) {
        channel_queue(queue->client->channel, "%syield", state->reference.text);
        close_state(queue, queue->searched);
    }
    channel_flush(queue->client->channel);
    queue->searched = NONE;
    timer_set(&queue->next_search, 0);
}

static int next_to_search(const KgpQueue *queue) {
    for (int i = 0; i < queue->count; i++)
        if (!queue->states[i].has_move)
            return i;
    return 0;
}

static void search_next(void *context) {
    KgpQueue *queue = context;
    if (queue->searched != NONE || queue->count == 0)
        return;
    queue->searched = next_to_search(queue);
    const KgpState *state = &queue->states[queue->searched];
    double age = now_ms() - state->arrived_at;
    int64_t share = (int64_t)fmax((SEARCH_SHARE * state->allowed_ms - age) / queue->count, 1);
    Limits limits = failsafe_limits(&queue->client->settings.engine);
    if (limits.movetime != NO_LIMIT)
        share = min64(share, limits.movetime);
    queue->search_is_last = state->has_move || share <= 2 * QUICK_MS;
    char *fen = kalah_board_fen(&state->board, KALAH_SOUTH, false);
    FailsafeRequest request = {fen, .limits = limits, WAIT_SHARE * state->allowed_ms - age};
    request.limits.movetime = queue->search_is_last ? share : QUICK_MS;
    future_then(failsafe_ask(queue->client->failsafe, &request), on_move, queue);
    free(fen);
}

void kgp_queue_init(KgpQueue *queue, Client *client, double clock_ms) {
    *queue = (KgpQueue){client, clock_ms, KGP_MODE_UNSAID, INFINITY, .searched = NONE};
    timer_init(&queue->next_search, loop_main(), search_next, queue);
}

void kgp_queue_free(KgpQueue *queue) {
    failsafe_cancel(queue->client->failsafe);
    timer_free(&queue->next_search);
}

// Without a mode, the announced time may be for the whole game, so it can only shorten a move.
static double time_for_state(const KgpQueue *queue) {
    if (queue->time_mode == KGP_UNTIMED || isinf(queue->announced_ms))
        return queue->clock_ms;
    double time = queue->announced_ms / (queue->time_mode == KGP_ABSOLUTE ? MOVES_TO_COME : 1);
    time = fmax(time, QUICK_MS);
    return queue->time_mode == KGP_MODE_UNSAID ? fmin(time, queue->clock_ms) : time;
}

bool kgp_queue_add(KgpQueue *queue, KgpReference reference, const KalahBoard *board, Error *error) {
    if (queue->count == KGP_MOST_OPEN)
        return fail(error, "%d states are open already", KGP_MOST_OPEN);
    queue->states[queue->count++] = (KgpState){reference, *board, now_ms(), time_for_state(queue)};
    // A long think gives way, and later goes on from the engine's hash table.
    if (queue->searched != NONE && queue->states[queue->searched].has_move) {
        failsafe_cancel(queue->client->failsafe);
        queue->searched = NONE;
    }
    timer_set(&queue->next_search, 0);
    return true;
}

// Most servers announce no clock, so a stop in mid-search is how we learn that it is shorter.
static void learn_clock(KgpQueue *queue, const KgpState *state) {
    double elapsed = now_ms() - state->arrived_at;
    if (elapsed < SHORTEST_CLOCK_MS || elapsed > SEARCH_SHARE * state->allowed_ms)
        return;
    queue->clock_ms = elapsed;
    for (int i = 0; i < queue->count; i++)
        queue->states[i].allowed_ms = fmin(queue->states[i].allowed_ms, elapsed);
    print_warning("the server stopped a search after %.0f ms; keeping to that", elapsed);
}

void kgp_queue_stop(KgpQueue *queue, KgpReference reference) {
    for (int i = 0; i < queue->count; i++) {
        if (!text_equal(queue->states[i].reference.text, reference.text))
            continue;
        if (i == queue->searched)
            failsafe_cancel(queue->client->failsafe);
        learn_clock(queue, &queue->states[i]);
        close_state(queue, i);
        return;
    }
}
