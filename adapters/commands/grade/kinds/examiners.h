// How each kind of test is run.
#pragma once

#include "adapters/commands/grade/kinds/attempt.h"

extern const Examiner PLAYS_EXAMINER, TIME_EXAMINER, BEATS_EXAMINER, SEARCH_EXAMINER;

// For `optimal`; and in a problem for one, for `plays` and `time` too.
extern const Examiner ROUTE_EXAMINER;
