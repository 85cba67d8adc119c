#include "adapters/arena/schedule.h"

const char *const FORMAT_NAMES[2] = {"roundrobin", "gauntlet"};

static int64_t pairings(const Schedule *schedule) {
    int64_t others = schedule->players - 1;
    return schedule->format == GAUNTLET ? others : others * schedule->players / 2;
}

int64_t schedule_size(const Schedule *schedule) {
    return 2 * pairings(schedule) * schedule->rounds;
}

int64_t schedule_shard_size(const Schedule *schedule) {
    int64_t pairs = schedule_size(schedule) / 2;
    return 2 * (pairs / schedule->shards + (schedule->shard < pairs % schedule->shards));
}

bool schedule_includes(const Schedule *schedule, int64_t index) {
    return index < schedule_size(schedule) && index / 2 % schedule->shards == schedule->shard;
}

// Pairings go 0-1, 0-2, ..., 1-2, ..., so a gauntlet is the start of a round robin.
Fixture schedule_fixture(const Schedule *schedule, int64_t index) {
    int64_t pairing = index / 2 % pairings(schedule);
    int first = 0;
    while (pairing >= schedule->players - 1 - first)
        pairing -= schedule->players - 1 - first++;
    Fixture fixture = {.index = index, .round = index / 2 / pairings(schedule)};
    fixture.players[index % 2] = first;
    fixture.players[1 - index % 2] = first + 1 + (int)pairing;
    return fixture;
}
