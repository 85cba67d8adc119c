// What follows from a game's observation: its hash key, and draws by repetition. game.h includes
// this for a game whose rules.h defines OBSERVATION_SIZE. engines/core/observed has the rest.
#pragma once

#include "engines/core/observation.h"
#include "rules.h"

#ifndef OBSERVATION_STATES
#error "rules.h must #define OBSERVATION_STATES: each number of the observation is below it"
#endif

#ifdef SCORED_BY_MARGIN
#error "a game with an observation is won, lost or drawn: rules.h may not define SCORED_BY_MARGIN"
#endif

#define REQUIRE(type, name, parameters)                                                            \
    _Static_assert(_Generic(&name, type(*) parameters                                              \
                            : true, default                                                        \
                            : false),                                                              \
                   "rules.h must define: static inline " #type " " #name #parameters)

REQUIRE(int, position_side, (const Position *position));
REQUIRE(Result, position_result, (const Position *position));
REQUIRE(int, position_moves, (const Position *position, Move *moves));
REQUIRE(void, position_play, (Position * child, const Position *parent, Move move));
REQUIRE(void, position_observe, (const Position *position, uint8_t *states));

#ifdef SYMMETRIES
REQUIRE(void, position_mirror, (Position * image, const Position *position, int symmetry));
#else
#define SYMMETRIES 1
#define position_mirror(image, position, symmetry) (*(image) = *(position), (void)(symmetry))
#endif

_Static_assert((int)MOVE_SPACE <= (int)NO_MOVE,
               "MOVE_SPACE is at most 65535: split a move into two turns");
_Static_assert(MAX_MOVES <= 2500, "MAX_MOVES is at most 2500: split a move into two turns");
_Static_assert(OBSERVATION_STATES <= 256, "OBSERVATION_STATES is at most 256: use two numbers");
_Static_assert(OBSERVATION_SIZE <= 1024, "OBSERVATION_SIZE is at most 1024");
_Static_assert(OBSERVATION_STATES *OBSERVATION_SIZE <= 32000,
               "OBSERVATION_SIZE times OBSERVATION_STATES is at most 32000");

// Padded with zeros to whole vectors, and with room for a bitboard that starts at the last number.
enum { OBSERVATION_BYTES = (OBSERVATION_SIZE + 15) / 16 * 16 };
typedef struct {
    _Alignas(32) uint8_t states[OBSERVATION_BYTES + 64];
} Observation;

static inline void observe(const Position *position, Observation *observation) {
    *observation = (Observation){0};
    position_observe(position, observation->states);
}

#ifndef HAS_POSITION_KEY
static inline uint64_t position_key(const Position *position) {
    Observation observation;
    observe(position, &observation);
    uint64_t key = (uint64_t)position_side(position), words[2];
#pragma GCC unroll 64 // so that the salts are constants
    for (unsigned i = 0; i < OBSERVATION_BYTES; i += sizeof words) {
        memcpy(words, observation.states + i, sizeof words);
        key += hash_pair(words[0], words[1], i);
    }
    return scramble(key);
}
#endif

#ifndef HAS_POSITION_TURNS_LEFT
int position_turns_left(const Position *position); // observed/playout.c
#endif

// From here on, the names of the game's rules stand for versions that also keep its
// RepetitionHistory.
#ifdef DRAW_BY_REPETITION
_Static_assert(
    DRAW_BY_REPETITION >= 2 && sizeof(((Position *)0)->history) == sizeof(RepetitionHistory),
    "DRAW_BY_REPETITION is at least 2, and Position needs a member `RepetitionHistory history`");

static inline void play_and_remember(Position *child, const Position *parent, Move move) {
    position_play(child, parent, move);
    const RepetitionHistory *before = &parent->history;
    RepetitionHistory *now = &child->history;
    *now =
        (RepetitionHistory){.previous = before,
                            .previous_key = before->previous ? before->key : position_key(parent),
                            .key = position_key(child),
                            .near_draws = before->near_draws};
    int plies = 1;
    for (const RepetitionHistory *link = now; link->previous; link = link->previous, plies++)
        if (link->previous_key == now->key && now->repeats++ == 0)
            now->cycle_plies = plies;
    if (now->repeats > 0 || DRAW_BY_REPETITION == 2)
        now->near_draws += now->key;
}

static inline Result result_with_repetition(const Position *position) {
    return position->history.repeats + 1 >= DRAW_BY_REPETITION ? RESULT_DRAW
                                                               : position_result(position);
}

#define position_play play_and_remember
#define position_result result_with_repetition
#endif

// The game need not check that it is over before it lists its moves.
static inline int moves_of_unfinished(const Position *position, Move *moves) {
    return position_moves(position, moves);
}

static inline int moves_unless_over(const Position *position, Move *moves) {
    return position_result(position) == RESULT_NONE ? position_moves(position, moves) : 0;
}

#define position_moves moves_unless_over
