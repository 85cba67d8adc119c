// The right moves of a test position: `; best M...`, or EPD's `bm` and `am`.
#pragma once

#include "adapters/core/game/referee.h"

// Adds those that the line gives to `best`. `situation` is the line's position.
bool answers_read(const char *text, const Situation *situation, Words *best, Error *error);
