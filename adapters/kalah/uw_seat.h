// `proto=uw`: a student's ai.py for the University of Washington's skeleton, run by uw_seat.py.
#pragma once

#include "adapters/game/seat.h"

extern const SeatKind UW_SEAT;
