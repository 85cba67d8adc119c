#include "engines/core/ordering/net.h"

_Alignas(64) int16_t ordering_weights[ORDERING_FEATURES][ORDERING_WIDTH] = {
#include "ordering/weights.inc"
};
