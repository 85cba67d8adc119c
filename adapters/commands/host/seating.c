#include "adapters/commands/host/seating.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/terminal/console.h"
#include "adapters/core/io/text/escape.h"
#include "adapters/core/io/text/print.h"
#include "protocol/os/standard_streams.h"

static int seated(const Seating *seating) {
    return seating->tournament->schedule.players;
}

static void enter(Seating *seating, Entrant entrant) {
    seating->tournament->entrants[seating->tournament->schedule.players++] = entrant;
}

Entrant *seating_find(const Seating *seating, const char *name) {
    for (int i = 0; i < seated(seating); i++)
        if (text_same_name(seating->tournament->entrants[i].player->name, name))
            return &seating->tournament->entrants[i];
    return NULL;
}

void seating_expect(Seating *seating, const char *name) {
    if (words_index(seating->expected, name) < 0)
        words_append(&seating->expected, name);
}

static int64_t taken_or_kept(const Seating *seating) {
    int64_t count = seated(seating);
    for (size_t i = 0; i < seating->expected.count; i++)
        count += !seating_find(seating, seating->expected.at[i]);
    return count;
}

static void close_if_ready(Seating *seating) {
    seating->closed |=
        seated(seating) == seating->seats || (seating->waited_enough && seated(seating) >= 2);
}

bool seating_open(Seating *seating, int64_t seats, Error *error) {
    seating->seats = max64(max64(seats, 2), taken_or_kept(seating));
    close_if_ready(seating);
    return seating->seats <= MOST_SEATS || fail(error, "a host has at most %d seats", MOST_SEATS);
}

void seating_name(const Seating *seating, Player *player, const char *nickname) {
    char *clean = nickname_clean(nickname);
    player_rename(player, clean);
    for (int copy = 2; seating_find(seating, player->name); copy++)
        player->name = words_adopt(&player->texts, text_format("%s-%d", clean, copy));
    free(clean);
}

bool seating_add(Seating *seating, const Player *player, Seat *seat) {
    bool is_expected = words_index(seating->expected, player->name) >= 0;
    if (seating->closed || (!is_expected && taken_or_kept(seating) >= seating->seats))
        return false;
    enter(seating, (Entrant){player, seat});
    close_if_ready(seating);
    print_line(stdout, "%s has joined (%d of %d)", player->name, seated(seating),
               (int)seating->seats);
    return true;
}

void seating_remove(Seating *seating, const char *name) {
    Entrant *entrant = seating_find(seating, name);
    Entrant *last = &seating->tournament->entrants[--seating->tournament->schedule.players];
    memmove(entrant, entrant + 1, (size_t)(last - entrant) * sizeof *entrant);
}

static void stop_waiting(void *context) {
    Seating *seating = context;
    seating->waited_enough = true;
    close_if_ready(seating);
    if (!seating->closed)
        print_line(stdout, "The tournament starts as soon as there are two players");
}

static void on_enter(void *seating, const char *problem) {
    if (!problem)
        stop_waiting(seating);
}

static void wait_for_players(Seating *seating, double seconds) {
    print_line(stdout, "Waiting for %d of %d players%s", (int)seating->seats - seated(seating),
               (int)seating->seats,
               has_keyboard() ? "; Enter starts with those who have come" : "");
    for (size_t i = 0; i < seating->expected.count; i++)
        if (!seating_find(seating, seating->expected.at[i]))
            print_line(stdout, "A seat is kept for %s", seating->expected.at[i]);
    if (has_keyboard())
        future_then(console_request(""), on_enter, seating);
    if (!loop_until(loop_main(), &seating->closed, seconds > 0 ? 1000 * seconds : INFINITY) &&
        !loop_interrupted())
        stop_waiting(seating);
    loop_until(loop_main(), &seating->closed, INFINITY);
    console_close();
}

bool seating_close(Seating *seating, double wait_seconds, Error *error) {
    if (!seating->closed)
        wait_for_players(seating, wait_seconds);
    for (size_t i = 0; seating->closed && i < seating->expected.count; i++) {
        const char *name = seating->expected.at[i];
        if (seating_find(seating, name))
            continue;
        seating->absent[i] = (Player){name, .tc.clock = NO_LIMIT};
        enter(seating, (Entrant){&seating->absent[i]});
        print_line(stdout, "%s has not come back, and forfeits the games that it has left", name);
    }
    return seating->closed || fail(error, "interrupted");
}

bool seating_award(const Seating *seating, const Fixture *fixture, Award *award) {
    const Entrant *p1 = &seating->tournament->entrants[fixture->players[0]];
    const Entrant *p2 = &seating->tournament->entrants[fixture->players[1]];
    if (p1->seat && p2->seat)
        return false;
    *award = (Award){!p1->seat && !p2->seat ? RESULT_DRAW : win_for(!p1->seat), REASON_CRASH};
    error_set(&award->detail, "%s did not come back", (p1->seat ? p2 : p1)->player->name);
    return true;
}
