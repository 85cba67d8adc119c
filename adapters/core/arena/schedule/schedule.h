// Which game has which index. Each round, every pairing plays two games with seats exchanged.
#pragma once

#include "adapters/core/io/keymap.h"

typedef enum { ROUND_ROBIN, GAUNTLET, SWISS } Format;

typedef struct {
    int format, players;
    int64_t rounds;
    int64_t shard, shards; // this is slice `shard`, from 0, of `shards`

    // The variations of fastchess and cutechess-cli. Each is off at 0.
    int64_t seeds;   // how many players run the gauntlet
    int64_t repeats; // how many games in a row have the same opening
    bool single;     // a pairing plays one game a round, and exchanges seats between rounds
    bool no_swap, reversed;
    bool opening_per_pairing; // instead of one for the whole round
} Schedule;

typedef struct {
    int64_t index, round;
    int players[2];  // p1 and p2
    int64_t opening; // its number
} Fixture;

// How many games a pairing plays in a round: 2 or 1.
int schedule_games(const Schedule *schedule);

// Whether games 2k and 2k+1 have the same opening, with the seats exchanged.
bool schedule_is_paired(const Schedule *schedule);

// Of the whole schedule, and of this shard. A late entry may add to a Swiss tournament's.
int64_t schedule_size(const Schedule *schedule);
int64_t schedule_shard_size(const Schedule *schedule);

// Both games of a pair are always in the same shard.
bool schedule_includes(const Schedule *schedule, int64_t index);

// Not for a Swiss tournament, whose pairings follow its results.
Fixture schedule_fixture(const Schedule *schedule, int64_t index);

// The game with this index, between two players who are paired in that round.
Fixture schedule_game(const Schedule *schedule, int64_t index, int64_t round, int first,
                      int second);

// The games that a record file holds already. A game is known by its round and its players, so the
// schedule may have changed since. Start from {0}.
typedef struct {
    KeyMap games;
    KeyMap halves;  // the index of each game whose pair lacks its other game
    bool renumbers; // the schedule's own indices may be taken
    int64_t next_index;
} DoneGames;

// Returns false if that game was there already.
bool done_games_add(DoneGames *done, const Schedule *schedule, const Fixture *fixture);

// Keeps an index from being given out again.
void done_games_reserve(DoneGames *done, int64_t index);

// Whether a game of the schedule is still to be played. If so, this may change its index.
bool done_games_claim(DoneGames *done, const Schedule *schedule, Fixture *fixture);
