// Every value of `proto=`. The arena knows only the first two; the games supply the rest.
#include "adapters/arena/entrants.h"
#include "adapters/game/seat.h"
#include "adapters/hex/gtp/seat.h"
#include "adapters/kalah/uw_seat.h"
#include "protocol/base/text.h"

const NamedSeatKind SEAT_KINDS[] = {
    {"ugi", &UGI_SEAT},
    {"uci", &UCI_SEAT},
    {"gtp", &GTP_SEAT},
    {"uw", &UW_SEAT},
};

const size_t SEAT_KIND_COUNT = COUNT(SEAT_KINDS);

SubmissionForm submission_form(const char *game) {
    static const char *const UW_EXTENSIONS[] = {".zip", ".py", NULL};
    return text_equal(game, "kalah") ? (SubmissionForm){"uw", UW_EXTENSIONS} : (SubmissionForm){0};
}
