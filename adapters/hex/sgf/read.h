// Reads Hex games in SGF, as HexGui, Little Golem and benzene write it. These are the reading
// functions of a GameFormat.
#pragma once

#include "adapters/records/game_format.h"

bool sgf_recognises(const char *text);
bool sgf_read_games(const char *text, int first_line, OnFoundGame on_game, void *context,
                    Error *error);
bool sgf_read_line(const char *line, bool game_is_known, json_t **record, Error *error);
