#include "adapters/core/arena/schedule/game_queue.h"

#include <string.h>

// A round is paired only when the one before it has ended.
static bool next_swiss_game(GameQueue *queue, Fixture *fixture) {
    const Schedule *schedule = queue->schedule;
    Swiss *swiss = queue->swiss;
    size_t number = (size_t)(queue->next_index / schedule_games(schedule));
    if (number == swiss->count && swiss->rounds < schedule->rounds && queue->running == 0)
        swiss_pair_round(swiss);
    if (number == swiss->count)
        return false;
    const Pairing *pairing = &swiss->pairings[number];
    *fixture = schedule_game(schedule, queue->next_index++, pairing->round, pairing->players[0],
                             pairing->players[1]);
    return true;
}

// The next game in the order of the schedule, whether or not it has been played.
static bool next_scheduled_game(GameQueue *queue, Fixture *fixture) {
    const Schedule *schedule = queue->schedule;
    while (!queue->closing || queue->next_index % schedule_games(schedule) != 0) {
        if (queue->swiss)
            return next_swiss_game(queue, fixture);
        if (queue->next_index >= schedule_size(schedule))
            return false;
        int64_t index = queue->next_index++;
        if (schedule_includes(schedule, index) && !keymap_has(queue->played, (uint64_t)index)) {
            *fixture = schedule_fixture(schedule, index);
            return true;
        }
    }
    return false;
}

bool game_queue_take(GameQueue *queue, Fixture *fixture) {
    for (size_t i = 0; i < queue->postponed_count; i++) {
        Fixture *at = &queue->postponed[i];
        if (queue->can_start(queue->context, at)) {
            *fixture = *at;
            memmove(at, at + 1, (--queue->postponed_count - i) * sizeof *at);
            return true;
        }
    }
    while (next_scheduled_game(queue, fixture)) {
        if (!done_games_claim(queue->done, queue->schedule, fixture))
            continue;
        if (queue->can_start(queue->context, fixture))
            return true;
        ARRAY_PUSH(queue->postponed, queue->postponed_count) = *fixture;
    }
    return false;
}
