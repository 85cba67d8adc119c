// Reads Hex games in SGF, as HexGui, Little Golem and benzene write it.
#pragma once

#include "adapters/core/records/game_format.h"
#include "adapters/hex/sgf/game.h"

// Call hex_game_free whatever the outcome.
bool sgf_read_first_game(const char *text, HexGame *game, Error *error);

// The reading functions of a GameFormat.
bool sgf_starts_in(const char *line);
bool sgf_read_games(const char *text, int first_line, OnFoundGame on_game, void *context,
                    Error *error);
bool sgf_read_line(const char *line, bool game_is_known, json_t **record, Error *error);
