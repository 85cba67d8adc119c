// `proto=gtp`: a Hex engine that speaks GTP, such as MoHex.
#pragma once

#include "adapters/arena/seat.h"

extern const SeatKind GTP_SEAT;
