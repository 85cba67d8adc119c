// Every value of `proto=`. The arena knows only the first two; the games supply the rest.
#include "adapters/arena/seat.h"

const NamedSeatKind SEAT_KINDS[] = {
    {"ugi", &UGI_SEAT},
    {"uci", &UCI_SEAT},
};

const size_t SEAT_KIND_COUNT = COUNT(SEAT_KINDS);
