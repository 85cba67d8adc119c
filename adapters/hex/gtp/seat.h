// `proto=gtp`: a Hex engine that speaks GTP, such as MoHex.
#pragma once

#include "adapters/game/seat.h"

extern const SeatKind GTP_SEAT;
