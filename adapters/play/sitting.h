// A person's sitting at `plywood play`: one game after another, with take-backs.
#pragma once

#include "adapters/arena/game.h"
#include "adapters/play/human_seat.h"
#include "adapters/play/line.h"

typedef struct {
    const char *referee_command;
    Player *engine; // NULL if two people play
    int engine_side;
    int64_t seed;

    Line line;
    uint8_t *movers; // the side that made each move of the line
    Game game;
    Player person, adviser;
    Seat *seats[2], *advice, *asker;
    HumanStyle style;
    char *own_file; // the one that `save` may overwrite
    Pairs options_before_level;
    bool level_on_trial;
    bool paused, restart; // the game is over or put aside; it is to go on from `line`
} Sitting;

extern const HumanCommand PLAY_COMMANDS[];
extern const size_t PLAY_COMMAND_COUNT;

// Makes this the game in hand, if the referee accepts it all. Frees `line` either way.
// `board_seed`, unless it is NO_LIMIT, draws the start position where a game has several.
bool sitting_adopt(Sitting *sitting, Line *line, int64_t board_seed, Error *error);

// "FILE" or "FILE NUMBER".
bool sitting_load(Sitting *sitting, const char *argument, Error *error);

bool sitting_is_person(const Sitting *sitting, int side);

// Plays until the person leaves. Returns false if an engine could not play at all.
bool sitting_run(Sitting *sitting, Error *error);
void sitting_free(Sitting *sitting);
