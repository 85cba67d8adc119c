// What the net sees.
#pragma once

#include "engines/core/game.h"

// The game's nn/features.h describes a position to the net, as the mover sees it:
//
//   int  position_features(position, features)      fills up to SLOTS slots, and returns how many
//   void move_features(position, moves, count, features)     MOVE_SLOTS of them for each move
//
// A slot is a part of the position, such as a cell, and its feature is the state of that part: a
// number below FEATURES. Those of a move are of the type MoveFeature, and below MOVE_FEATURES.
// NNUE_WIDTH and NNUE_HIDDEN are the sizes of the two layers.
#ifdef OBSERVATION_SIZE
#include "engines/core/nnue/observed_features.h"
#else
#include "nn/features.h"
#endif
