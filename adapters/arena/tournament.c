#include "adapters/arena/tournament.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/arena/seat_pool.h"
#include "protocol/base/text.h"

// Drawing an opening holds up the clocks of running games, so the first ones are drawn beforehand.
enum { ROUNDS_DRAWN_AHEAD = 5000 };

typedef struct Run Run;

// One of the games that run at once.
typedef struct {
    Run *run;
    Game game;
    Fixture fixture;
    bool busy;
} Slot;

struct Run {
    Tournament *tournament;
    Slot *slots;
    SeatPool pool;
    int *games_running; // by entrant
    int64_t next_index;
    int64_t *postponed; // games whose players were busy
    size_t postponed_count;
    bool done, failed;
    Error error;
};

static void fill_slots(Run *run);

static void abort_run(Run *run) {
    run->failed = run->done = true;
}

static json_t *new_record(const Tournament *tournament, const Fixture *fixture) {
    return record_new(tournament->id, fixture->index, tournament->game,
                      tournament->entrants[fixture->players[0]].player->name,
                      tournament->entrants[fixture->players[1]].player->name);
}

static void deliver_record(Run *run, json_t *json, const Game *game) {
    Tournament *tournament = run->tournament;
    json_object_set_new(json, "rules", json_pairs(tournament->rules));
    if (tournament->extra)
        json_object_update(json, tournament->extra);
    Record record;
    if (!record_parse(json, &record, &run->error) ||
        !tournament->on_record(tournament->context, &record, game, &run->error))
        abort_run(run);
    json_decref(json);
}

static void free_slot(Slot *slot) {
    Run *run = slot->run;
    slot->busy = false;
    for (int side = 0; side < 2; side++) {
        int player = slot->fixture.players[side];
        run->games_running[player]--;
        seat_leave(slot->game.seats[side]);
        if (!run->tournament->entrants[player].seat)
            seat_pool_return(&run->pool, slot->game.seats[side]);
    }
}

static void on_game_end(void *context, Game *game) {
    Slot *slot = context;
    Run *run = slot->run;
    if (run->failed)
        return;
    if (game->result == RESULT_NONE) {
        run->error = game->detail;
        abort_run(run);
        return;
    }
    json_t *record = new_record(run->tournament, &slot->fixture);
    game_describe(game, record);
    deliver_record(run, record, game);
    free_slot(slot);
    fill_slots(run);
}

static void on_position(void *context, const Game *game) {
    Tournament *tournament = ((Slot *)context)->run->tournament;
    if (tournament->on_position)
        tournament->on_position(tournament->context, game);
}

static bool is_awarded(const Tournament *tournament, const Fixture *fixture, Award *award) {
    const Entrant *p1 = &tournament->entrants[fixture->players[0]];
    const Entrant *p2 = &tournament->entrants[fixture->players[1]], *out = p1->barred ? p1 : p2;
    if (!out->barred)
        return tournament->award && tournament->award(tournament->context, fixture, award);
    award->result = p1->barred && p2->barred ? RESULT_DRAW : win_for(p1->barred);
    award->reason = out->fault.reason;
    error_set(&award->detail, "%s %s", out->player->name, out->fault.detail.text);
    return true;
}

static void seat_players(Slot *slot, const Opening *opening) {
    Run *run = slot->run;
    const Tournament *tournament = run->tournament;
    GameSetup setup = {opening->start, opening->moves, .max_moves = tournament->max_moves,
                       slot,           on_position,    on_game_end};
    Seat *seats[2];
    for (int side = 0; side < 2; side++) {
        int player = slot->fixture.players[side];
        const Entrant *entrant = &tournament->entrants[player];
        uint64_t seed = hash_number((uint64_t)tournament->seed, (uint64_t)slot->fixture.round);
        setup.briefings[side] =
            (Briefing){.rules = tournament->rules,
                       .seed = (int64_t)(hash_number(seed, (uint64_t)player) % INT32_MAX),
                       .board_seed = opening->board_seed};
        seats[side] = entrant->seat ? entrant->seat : seat_pool_take(&run->pool, entrant->player);
        run->games_running[player]++;
    }
    slot->busy = true;
    game_start(&slot->game, seats[0], seats[1], &setup);
}

static void play_fixture(Slot *slot, int64_t index) {
    Run *run = slot->run;
    slot->fixture = schedule_fixture(&run->tournament->schedule, index);
    const Opening *opening =
        openings_get(run->tournament->openings, slot->fixture.round, &run->error);
    Award award = {0};
    if (!opening) {
        abort_run(run);
    } else if (is_awarded(run->tournament, &slot->fixture, &award)) {
        json_t *record = new_record(run->tournament, &slot->fixture);
        record_set_outcome(record, opening->start, opening->moves, award.result, award.reason,
                           award.detail.text);
        deliver_record(run, record, NULL);
    } else {
        seat_players(slot, opening);
    }
}

static bool can_start(const Run *run, int64_t index) {
    const Tournament *tournament = run->tournament;
    Fixture fixture = schedule_fixture(&tournament->schedule, index);
    for (int side = 0; side < 2; side++)
        if (tournament->entrants[fixture.players[side]].seat &&
            run->games_running[fixture.players[side]] > 0)
            return false;
    return !tournament->may_start || tournament->may_start(tournament->context, &fixture);
}

// The first game that can start now, or -1.
static int64_t next_game(Run *run) {
    const Tournament *tournament = run->tournament;
    for (size_t i = 0; i < run->postponed_count; i++) {
        int64_t *at = &run->postponed[i], index = *at;
        if (can_start(run, index)) {
            memmove(at, at + 1, (--run->postponed_count - i) * sizeof *at);
            return index;
        }
    }
    while (run->next_index < schedule_size(&tournament->schedule) &&
           !(tournament->closing && run->next_index % 2 == 0)) {
        int64_t index = run->next_index++;
        if (!schedule_includes(&tournament->schedule, index) ||
            keymap_has(&tournament->played, (uint64_t)index))
            continue;
        if (can_start(run, index))
            return index;
        ARRAY_PUSH(run->postponed, run->postponed_count) = index;
    }
    return -1;
}

static void fill_slots(Run *run) {
    bool any_busy = false;
    for (Slot *slot = run->slots; slot < run->slots + run->tournament->concurrency; slot++) {
        for (int64_t index; !run->failed && !slot->busy && (index = next_game(run)) >= 0;)
            play_fixture(slot, index);
        any_busy |= slot->busy;
    }
    run->done |= !any_busy;
}

bool tournament_play(Tournament *tournament, Error *error) {
    int64_t first_round = schedule_fixture(&tournament->schedule, tournament->first_index).round;
    int64_t ahead = min64(tournament->schedule.rounds, first_round + ROUNDS_DRAWN_AHEAD);
    if (!openings_get(tournament->openings, ahead - 1, error))
        return false;
    size_t slots = (size_t)tournament->concurrency;
    Run run = {.tournament = tournament,
               .slots = allocate(slots, sizeof(Slot)),
               .next_index = tournament->first_index,
               .pool = {.most_idle = 2 * slots + 2},
               .games_running = allocate((size_t)tournament->schedule.players, sizeof(int))};
    for (size_t i = 0; i < slots; i++) {
        run.slots[i].run = &run;
        game_init(&run.slots[i].game,
                  referee_new(loop_main(), tournament->referee, tournament->rules));
    }
    fill_slots(&run);
    bool finished = loop_until(loop_main(), &run.done, INFINITY);
    for (size_t i = 0; i < slots; i++) {
        if (run.slots[i].busy)
            free_slot(&run.slots[i]);
        referee_free(run.slots[i].game.referee);
        game_free(&run.slots[i].game);
    }
    seat_pool_clear(&run.pool);
    free(run.slots);
    free(run.games_running);
    free(run.postponed);
    return (finished && !run.failed) ||
           fail(error, "%s", finished ? run.error.text : "interrupted");
}

void tournament_free(Tournament *tournament) {
    free(tournament->entrants);
    openings_close(tournament->openings);
    keymap_clear(&tournament->played);
    json_decref(tournament->extra);
}
