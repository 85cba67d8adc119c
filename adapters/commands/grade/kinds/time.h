// The verdict of `time`, on every move for which the program was told the course's limit.
#pragma once

#include "adapters/commands/grade/kinds/attempt.h"

void time_judge(Attempt *attempt);
