// Ways of writing a game or a position other than a record, such as SGF. A game's folder registers
// them, and they all convert to and from a record's JSON. They know notation, and no rules.
#pragma once

#include <stdio.h>

#include "adapters/core/records/record.h"
#include "config/textfile.h"

// A game or a position that was found in a text. It is valid only during the callback.
typedef struct {
    int line; // where it starts or, with a problem, where that is

    // It has `game` and `moves`. It has `start` (else the start position), `rules` (those that it
    // needs) and the other keys of a record only where the text gives them.
    json_t *record;
    const char *problem; // why there is no record, or NULL
    bool is_cut_off;     // the problem is that the text ends inside a record
    const char *warning; // what was changed or left out, to follow the words "game 3"; or NULL

    const char *text;   // the line itself, if this is a position on a line of its own; else NULL
    const char *format; // the name of the whole text's format; NULL for records and lines

    // What a record has no room for, or NULL. `lines` has the way to the end of each variation, as
    // a position with `comments` by ply, or null if it cannot be read. `text` is the game as
    // written.
    json_t *notes;
} FoundGame;

// Returns false to stop the reading.
typedef bool (*OnFoundGame)(void *context, const FoundGame *found, Error *error);

typedef enum { MOVE_SOUND, MOVE_INACCURACY, MOVE_MISTAKE, MOVE_BLUNDER } MoveMark;

// What an annotator says of a move. {0} says nothing.
typedef struct {
    const char *comment;
    MoveMark mark;
    Words variation; // a line to play in place of this move
} MoveNote;

// A format has the functions that make sense for it.
typedef struct {
    const char *name, *game;

    // For a format whose games may span lines. A game that cannot be read does not stop the others.
    bool (*starts_in)(const char *line);
    bool (*read_games)(const char *text, int first_line, OnFoundGame on_game, void *context,
                       Error *error);

    // For a position on one line: see game_format_read_line.
    bool (*read_line)(const char *line, bool game_is_known, json_t **record, Error *error);

    // The game must be legal. `notes` is NULL, or has one for each move.
    bool (*write)(FILE *out, const json_t *record, const MoveNote *notes, Error *error);
} GameFormat;

void game_format_register(const GameFormat *format);

// GAME_FORMAT(format), at the end of the format's file.
#define GAME_FORMAT(format)                                                                        \
    __attribute__((constructor)) static void register_##format(void) {                             \
        game_format_register(&(format));                                                           \
    }

// The format of that name in which this game can be written, or NULL.
const GameFormat *game_format_to_write(const char *game, const char *name);

// The format that has a game starting in this line and may go on in the next, or NULL.
const GameFormat *game_format_starting(const char *line);

// Offers a line, with any comment on it, to the formats. `game` may be NULL: then only what is
// unmistakable is read, such as a link. Fails if the line is in a format but is wrong. Otherwise
// `*record` is as in FoundGame and is the caller's, or is NULL if no format knows the line.
bool game_format_read_line(const char *line, const char *game, json_t **record, Error *error);

// game_reader.c: reads games and positions out of a text in any format.
// `game` is the game that the caller expects, or NULL; a record or a link may be of another.
// Records and lines are handed over as they arrive, so the text may be large, or a pipe.
// Fails only if the text cannot be read or `on_game` fails. The error does not name the file.
bool games_read(TextFile *file, const char *game, OnFoundGame on_game, void *context, Error *error);
