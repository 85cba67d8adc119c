// A person's session at `plywood play`: one game after another, with take-backs.
#pragma once

#include "adapters/core/game/game.h"
#include "adapters/core/game/line.h"
#include "adapters/core/game/seats/human_seat.h"

typedef struct {
    const char *referee_command;
    Player *engine; // NULL if two people play
    int engine_side;
    int64_t seed;

    Words sides, rule_names; // as the referee gives them
    GameLine line;
    uint8_t *movers; // the side that made each move of the line
    GameLoop game;
    Player person, adviser;
    Seat *seats[2], *advice, *asker;
    HumanStyle style;
    char *own_file; // the one that `save` may overwrite, unless it has been edited
    uint64_t own_checksum;
    Pairs options_before_level;
    bool level_on_trial;  // the engine has yet to accept a new level
    bool paused, restart; // the game has stopped; it is to start again from `line`
} Session;

extern const HumanCommand PLAY_COMMANDS[];
extern const size_t PLAY_COMMAND_COUNT;

// Makes this the current game, if the referee accepts it all. Takes over `line` either way.
// `board_seed`, unless it is NO_LIMIT, draws the start position where a game has several.
bool session_adopt(Session *session, GameLine *line, int64_t board_seed, Error *error);

// "FILE" or "FILE NUMBER".
bool session_load(Session *session, const char *argument, Error *error);

bool session_is_person(const Session *session, int side);
bool session_is_rule(const Session *session, const char *option);

// Plays until the person leaves. Returns false if an engine could not play at all.
bool session_run(Session *session, Error *error);
void session_free(Session *session);
