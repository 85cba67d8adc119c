// Turns a player into the command that starts it: finds and builds a submission, and adds the
// sandbox and the limits.
#pragma once

#include "adapters/core/game/engine.h"
#include "adapters/core/game/seats/seat.h"
#include "adapters/core/submissions/sandbox.h"
#include "adapters/core/submissions/submission.h"

struct Program {
    const Player *player;
    const Pairs *rules;
    Submission *submission; // NULL for a plain command
    bool sandboxed;
    Sandbox sandbox; // its `dir` holds without a sandbox too
    Words texts;

    // For process_start.
    Words argv;
    Confinement confinement;
};

// For `waits`, see Sandbox. Call program_free whatever the outcome.
bool program_prepare(Program *program, const Player *player, const Pairs *rules, bool waits,
                     Error *error);
void program_free(Program *program);

// Prepares the program and starts it.
Launcher program_launch;

// The file that plays, as a path within the submission; NULL if the player has none.
const char *program_chosen_file(const Player *player);

// A file that cannot be run, but is what the game's course hands in, needs no `proto=`.
void player_infer_proto(Player *player);

// Fails on a setting that cannot work here, or in this player's game.
bool player_check(const Player *player, Error *error);

// Gives the course's limit to a time control that has none.
void set_course_limit(const SubmissionType *type, TimeControl *tc);

// Whether it can be asked for a depth: by its protocol, or by `{depth}` in its command.
bool player_takes_depth(const Player *player);

// For a submission type's `command`: runs the submission through one of the Python scripts that we
// ship.
bool program_add_shim(Program *program, const char *script, Error *error);

// languages.c: the extensions of the files that can be started; NULL ends the list.
extern const char *const LANGUAGE_EXTENSIONS[];

// A form's `command`.
bool language_command(Program *program, Error *error);
