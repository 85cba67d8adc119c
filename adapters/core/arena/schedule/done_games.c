#include "adapters/core/arena/schedule/done_games.h"

// The same for both games of a pair.
static uint64_t pair_key(const Fixture *fixture) {
    const int *players = fixture->players;
    uint64_t key = hash_number(0, (uint64_t)fixture->round);
    key = hash_number(key, (uint64_t)min(players[0], players[1]));
    return hash_number(key, (uint64_t)max(players[0], players[1]));
}

static uint64_t game_key(const Schedule *schedule, const Fixture *fixture) {
    int64_t which = schedule->no_swap ? fixture->index % 2 : fixture->players[0];
    return hash_number(pair_key(fixture), schedule->single ? 0 : (uint64_t)which);
}

bool done_games_add(DoneGames *done, const Schedule *schedule, const Fixture *fixture) {
    if (!keymap_add(&done->games, game_key(schedule, fixture), 0))
        return false;
    if (!schedule->single && !keymap_take(&done->halves, pair_key(fixture), &(int){0}))
        keymap_add(&done->halves, pair_key(fixture), (int)fixture->index);
    return true;
}

void done_games_reserve(DoneGames *done, int64_t index) {
    done->next_index = max64(done->next_index, index + 1);
}

// Games 2k and 2k+1 stay a pair.
static int64_t new_index(DoneGames *done, const Schedule *schedule, const Fixture *fixture) {
    int other;
    if (schedule->single)
        return done->next_index++;
    if (keymap_take(&done->halves, pair_key(fixture), &other))
        return other ^ 1;
    int64_t index = (done->next_index + 1) / 2 * 2 + fixture->index % 2;
    keymap_add(&done->halves, pair_key(fixture), (int)index);
    done_games_reserve(done, index);
    return index;
}

bool done_games_claim(DoneGames *done, const Schedule *schedule, Fixture *fixture) {
    if (keymap_has(&done->games, game_key(schedule, fixture)))
        return false;
    if (done->renumbers)
        fixture->index = new_index(done, schedule, fixture);
    return true;
}

void done_games_free(DoneGames *done) {
    keymap_clear(&done->games);
    keymap_clear(&done->halves);
}
