// The commands that search: `go` in all its forms, and `bench`.
#pragma once

#include "engines/core/game.h"

bool go(const Position *position, const Limits *limits, double asked_at, Error *error);
void bench(void);
