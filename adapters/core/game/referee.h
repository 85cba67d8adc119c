// The referee: an engine process that is asked for legal moves and results, since adapters know no
// rules. A ruling is its answer to one request.
#pragma once

#include "adapters/core/game/engine.h"
#include "adapters/core/io/loop.h"
#include "protocol/base/pairs.h"
#include "protocol/message.h"

// The game so far, and where it stands.
typedef struct {
    char *start; // a fen; NULL for the start position
    Words moves;
    char *fen, *score;
    Words legal;
    int side;
    Result result;

    Words sides;  // what the two are called; p1 and p2 if the engine does not say
    Words rules;  // the names of the engine's options that are rules
    double scale; // the score, in cp, of a position with 10-to-1 odds

    // Only after referee_want_drawings: the lines of the engine's `d`, each with its '\n'; and the
    // same before the last referee_play, or NULL.
    char *drawing, *drawing_before;

    // A new number with each referee_set. While it stays the same, moves have only been added.
    uint64_t serial;
} Situation;

typedef struct Referee Referee;

// The process starts with the first request, and is restarted if it dies. `rules` must outlive it.
// With a NULL base it gets a loop of its own, so a callback of the main one may await it.
Referee *referee_new(struct event_base *base, const char *command, const Pairs *rules);
void referee_free(Referee *referee);

void referee_want_drawings(Referee *referee);

// Requests, one at a time. When one succeeds, the situation is up to date. An illegal move is
// refused and changes nothing.
Future *referee_set(Referee *referee, const char *fen, Words moves);
Future *referee_play(Referee *referee, const char *move);

// After a move was refused: the rule that it breaks, or NULL if the engine did not say.
const char *referee_broken_rule(const Referee *referee);

// Makes later start positions follow a seed. Returns false if they cannot, or the rules fix it.
bool referee_seed_board(Referee *referee, int64_t seed);

const Situation *referee_situation(const Referee *referee);
Engine *referee_engine(const Referee *referee); // for other queries, between requests

// The move as the referee spells it, or NULL if it is not legal.
const char *situation_legal(const Situation *situation, const char *move);

// position_text.c: sets the referee to the position, which may be a finished game. The text is a
// fen, a list of moves from `start`, a fen and then moves, whatever may follow `position`, or a
// line in one of the game's own formats. EPD fields and a comment after ';' or '#' are ignored. A
// NULL `start` is the game's start position. This waits for the referee.
bool position_from_text(Referee *referee, const char *game, const char *start, const char *text,
                        Error *error);
