// The commands that search: `go` in all its forms, `build` and `bench`.
#pragma once

#include "engines/core/game.h"

bool go(const Position *position, const Limits *limits, double asked_at, Error *error);
void build_tables(const Position *position);
void bench(void);
