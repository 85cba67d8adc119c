// Swiss pairing: each round, players with like scores meet, and nobody meets the same opponent
// again while that can be avoided. A few rounds then rank a large field.
#pragma once

#include "adapters/core/arena/stats/standings.h"

typedef struct {
    int64_t round;
    int players[2];
} Pairing;

// Give the first two, and start the rest from zero. Players are numbered as in the standings.
typedef struct {
    const Standings *standings;
    int64_t seed; // orders players whose scores are equal

    Pairing *pairings; // of the rounds paired so far
    size_t count;
    int64_t rounds;
    Pairing *kept; // from an earlier run
    size_t kept_count;
    int *meetings, *byes; // for each two players; for each player
} Swiss;

// Keeps a pairing that an earlier run made. The same one may be given again.
void swiss_keep(Swiss *swiss, int64_t round, int a, int b);

// Adds the next round's pairings, by the standings as they are now.
void swiss_pair_round(Swiss *swiss);

void swiss_free(Swiss *swiss);
