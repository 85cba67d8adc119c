// Who has a seat in a host's tournament. When it is resumed, its players' seats are kept for them.
#pragma once

#include "adapters/commands/host/lobby.h"
#include "adapters/core/arena/tournament.h"

// Give the tournament, and start the rest from zero.
typedef struct {
    Tournament *tournament; // whose entrants are the seated players
    int64_t seats;
    Words expected; // the names of the earlier run's players
    Player absent[MOST_SEATS];
    bool waited_enough, closed;
} Seating;

// NULL if that is no seated player's name.
Entrant *seating_find(const Seating *seating, const char *name);

void seating_expect(Seating *seating, const char *name);

// Sets the number of seats to at least `seats`, and enough for those who are seated or expected.
bool seating_open(Seating *seating, int64_t seats, Error *error);

// Makes a name safe, and unlike that of anyone seated.
void seating_name(const Seating *seating, Player *player, const char *nickname);

// Returns false if no seat is left for this player.
bool seating_add(Seating *seating, const Player *player, Seat *seat);
void seating_remove(Seating *seating, const char *name);

// Waits until the seats are full, or so many seconds (0 for no limit) or Enter end the wait. Those
// who have not come back are then entered without a Seat. Fails on an interruption.
bool seating_close(Seating *seating, double wait_seconds, Error *error);

// The absent keep their results, and forfeit their other games.
bool seating_award(const Seating *seating, const Fixture *fixture, Award *award);
