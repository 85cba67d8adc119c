// Which game has which index. Each round, every pairing plays two games with seats exchanged.
#pragma once

#include "protocol/base/base.h"

typedef enum { ROUND_ROBIN, GAUNTLET } Format;
extern const char *const FORMAT_NAMES[2];

typedef struct {
    int format, players;
    int64_t rounds;
    int64_t shard, shards; // this is slice `shard`, from 0, of `shards`
} Schedule;

typedef struct {
    int64_t index, round;
    int players[2]; // p1 and p2
} Fixture;

// Of the whole schedule, and of this shard.
int64_t schedule_size(const Schedule *schedule);
int64_t schedule_shard_size(const Schedule *schedule);

// Both games of a pair are always in the same shard.
bool schedule_includes(const Schedule *schedule, int64_t index);

Fixture schedule_fixture(const Schedule *schedule, int64_t index);
