// A client of a Gobblet game manager, ours or anyone's.
#pragma once

#include "adapters/commands/connect/client.h"
#include "adapters/gobblet/phrases.h"

typedef enum { PROMPTS_UNKNOWN, PROMPTS_ALWAYS, PROMPTS_NEVER } Prompting;

typedef struct {
    Client client;

    // The settings.
    Phrases phrases;
    Words hello;
    const char *ready, *send, *follow;
    int prompts; // a Prompting
    int64_t limit_ms, grace_ms;

    // What we have learnt of the manager.
    bool is_ours;
    Prompting habit; // whether it has been seen to prompt
    int lines_shown;

    // The game.
    bool in_game, thinking;
    int side;
    char opponent[100]; // for a watcher, both players
    char last_move[MOVE_SIZE];
    bool last_was_ours;
    bool prompted, moved_unprompted;
    Words refused, choices; // our moves that the manager refused this turn, and the others
    double turn_began;
    Timer grace;
} GobbletClient;

// These are in turns.c, and decide when to move.
void turns_init(GobbletClient *gobblet);
void turns_free(GobbletClient *gobblet);
void turns_begin_game(GobbletClient *gobblet, int side);
void turns_end_game(GobbletClient *gobblet, Result said);
void turns_hear_prompt(GobbletClient *gobblet);

// These two return false if the line meant nothing after all.
bool turns_hear_move(GobbletClient *gobblet, const char *move);
bool turns_hear_refusal(GobbletClient *gobblet);

// Starts to think if it is our turn, or waits for the prompt.
void turns_consider(GobbletClient *gobblet);

// Sends a line of the settings, with {name} and {move} filled in.
void gobblet_send(GobbletClient *gobblet, const char *form, const char *move);

// In follow.c. Forgets the game's history, and with it any repetition.
bool follow_from_here(Referee *referee, Error *error);

// Plays a move that the manager relayed. One that our rules refuse is set up by fen, with a
// warning. Returns false, and changes nothing, if it cannot be a move of the side to move.
bool follow_move(Referee *referee, const char *move, Error *error);
