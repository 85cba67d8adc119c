#include "adapters/core/game/seats/protos.h"

#include "protocol/base/text.h"

enum { MOST_PROTOS = 32 };

Proto SEAT_KINDS[MOST_PROTOS] = {{"ugi", &UGI_SEAT}, {"uci", &UCI_SEAT}};
size_t SEAT_KIND_COUNT = 2;

const Proto *proto_of_submissions(const char *game) {
    for (const Proto *proto = SEAT_KINDS; proto < SEAT_KINDS + SEAT_KIND_COUNT; proto++)
        if (proto->game && text_equal(proto->game, game))
            return proto;
    return NULL;
}
