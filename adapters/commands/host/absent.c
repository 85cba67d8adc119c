// The players of a resumed tournament, until they have joined again. Their seats are kept for them.
#include "adapters/commands/host/host.h"
#include "adapters/core/arena/schedule/resume.h"

static bool is_expected(const Host *host, const char *name) {
    for (size_t i = 0; i < host->expected.count; i++)
        if (text_equal(host->expected.at[i], name))
            return true;
    return false;
}

static bool keep_record(void *context, const Record *record, Error *error) {
    Host *host = context;
    if (!text_equal(record->game, host->dialect->game))
        return fail(error, "cannot resume: this is a game of %s", record->game);
    for (int side = 0; side < 2; side++)
        if (!is_expected(host, record->names[side]))
            words_append(&host->expected, record->names[side]);
    return (host->expected.count <= MOST_SEATS ||
            fail(error, "a host has at most %d seats", MOST_SEATS)) &&
           resume_keep(&host->old, record, error);
}

bool host_open_records(Host *host, Error *error) {
    return record_file_open(&host->out, keep_record, host, error);
}

Words host_absent(const Host *host) {
    Words absent = {0};
    for (size_t i = 0; i < host->expected.count; i++)
        if (!host_entrant(host, host->expected.at[i]))
            words_append(&absent, host->expected.at[i]);
    return absent;
}

bool host_has_seat_for(const Host *host, const char *name) {
    Words absent = host_absent(host);
    bool has_seat = is_expected(host, name) ||
                    host->tournament.schedule.players + (int64_t)absent.count < host->seats;
    words_clear(&absent);
    return has_seat && !host->started;
}

void host_enter_absent(Host *host) {
    Words absent = host_absent(host);
    for (size_t i = 0; i < absent.count; i++) {
        Player *player = &host->absent[i];
        *player = (Player){words_append(&host->line.texts, absent.at[i]), .tc.clock = NO_LIMIT};
        host->tournament.entrants[host->tournament.schedule.players++] = (Entrant){player};
        host_say(host, "%s has not come back, and forfeits the games that it has left",
                 player->name);
    }
    words_clear(&absent);
}

bool host_award_for_absence(const Host *host, const Fixture *fixture, Award *award) {
    const Entrant *p1 = &host->tournament.entrants[fixture->players[0]];
    const Entrant *p2 = &host->tournament.entrants[fixture->players[1]];
    if (p1->seat && p2->seat)
        return false;
    *award = (Award){!p1->seat && !p2->seat ? RESULT_DRAW : win_for(!p1->seat), REASON_CRASH};
    error_set(&award->detail, "%s did not come back", (p1->seat ? p2 : p1)->player->name);
    return true;
}
