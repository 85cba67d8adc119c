#include "adapters/core/arena/schedule/schedule.h"

static int64_t pairings(const Schedule *schedule) {
    int64_t players = schedule->players, seeds = min64(max64(schedule->seeds, 1), players);
    if (schedule->format == SWISS)
        return players / 2;
    if (schedule->format == GAUNTLET)
        return seeds * (2 * players - seeds - 1) / 2;
    return players * (players - 1) / 2;
}

int schedule_games(const Schedule *schedule) {
    return schedule->single ? 1 : 2;
}

bool schedule_is_paired(const Schedule *schedule) {
    return !schedule->no_swap && schedule->repeats % 2 == 0 &&
           (!schedule->single || (schedule->repeats > 0 && schedule->players == 2));
}

int64_t schedule_size(const Schedule *schedule) {
    return schedule_games(schedule) * pairings(schedule) * schedule->rounds;
}

int64_t schedule_shard_size(const Schedule *schedule) {
    int64_t size = schedule_size(schedule), pairs = size / 2;
    return 2 * (pairs / schedule->shards + (schedule->shard < pairs % schedule->shards)) +
           (size % 2 && schedule_includes(schedule, size - 1));
}

bool schedule_includes(const Schedule *schedule, int64_t index) {
    return index < schedule_size(schedule) && index / 2 % schedule->shards == schedule->shard;
}

Fixture schedule_game(const Schedule *schedule, int64_t index, int64_t round, int first,
                      int second) {
    int games = schedule_games(schedule);
    int64_t nth = round * games + index % games; // among this pairing's games
    int64_t repeats = schedule->repeats ? schedule->repeats : games;
    bool swapped = (!schedule->no_swap && nth % 2) != schedule->reversed;
    return (Fixture){index,
                     round,
                     {swapped ? second : first, swapped ? first : second},
                     (schedule->opening_per_pairing ? index : nth) / repeats};
}

// Pairings go 0-1, 0-2, ..., 1-2, ..., so a gauntlet is the start of a round robin.
Fixture schedule_fixture(const Schedule *schedule, int64_t index) {
    int64_t meeting = index / schedule_games(schedule), pairing = meeting % pairings(schedule);
    int first = 0;
    while (pairing >= schedule->players - 1 - first)
        pairing -= schedule->players - 1 - first++;
    return schedule_game(schedule, index, meeting / pairings(schedule), first,
                         first + 1 + (int)pairing);
}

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
