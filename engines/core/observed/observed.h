// The one header that the C files of a game with an observation need.
#pragma once

#include "engines/core/grid.h"
#include "engines/core/nn/eval_file.h"
#include "engines/core/observed/symmetry.h"
#include "engines/core/search/search.h"

// Defines GAME. The arguments set its other fields, or replace these.
#define OBSERVED_GAME(...)                                                                         \
    _Pragma("GCC diagnostic ignored \"-Woverride-init\"")                                          \
        const Game GAME = {.name = GAME_NAME,                                                      \
                           .title = GAME_TITLE,                                                    \
                           .sides = {"First", "Second"},                                           \
                           .best = observed_search,                                                \
                           .canonical_key = least_key,                                             \
                           .mirror = first_image,                                                  \
                           .nets_checksum = eval_file_checksum,                                    \
                           __VA_ARGS__}

// Made from the name of the game's folder.
extern const char GAME_NAME[], GAME_TITLE[];

// Alpha-beta. With neither a net nor an evaluation, random playouts first order the candidates.
void observed_search(Search *search);
