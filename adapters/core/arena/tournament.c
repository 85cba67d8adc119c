#include "adapters/core/arena/tournament.h"

#include <math.h>
#include <stdlib.h>

#include "adapters/core/arena/schedule/game_queue.h"
#include "adapters/core/arena/seat_pool.h"
#include "protocol/base/text.h"

// Drawing an opening holds up the clocks of running games, so the first ones are drawn beforehand.
enum { ROUNDS_DRAWN_AHEAD = 5000 };

typedef struct Run Run;

// One of the games that run at once.
typedef struct {
    Run *run;
    GameLoop game;
    Fixture fixture;
    bool busy, resting;
    Timer rest;
    SeatPool pool;
} Slot;

struct Run {
    Tournament *tournament;
    Slot *slots;
    GameQueue queue;
    int *games_running; // by entrant
    json_t *entries;    // by entrant, for the records
    bool done, failed;
    Error error;
};

static void fill_slots(Run *run);

static void abort_run(Run *run) {
    run->failed = run->done = true;
}

static json_t *describe_entrants(const Tournament *tournament) {
    json_t *entries = json_array();
    for (int i = 0; i < tournament->schedule.players; i++) {
        const Entrant *entrant = &tournament->entrants[i];
        const char *student = entrant->player->student;
        RecordedPlayer entry = {entrant->settings, entrant->content, student ? student : "",
                                entrant->barred ? entrant->fault.detail.text : "",
                                entrant->revision};
        json_array_append_new(entries, json_entry(&entry));
    }
    return entries;
}

static json_t *new_record(const Tournament *tournament, const Fixture *fixture) {
    return record_new(tournament->id, fixture->index, tournament->game,
                      tournament->entrants[fixture->players[0]].player->name,
                      tournament->entrants[fixture->players[1]].player->name);
}

static void deliver_record(Run *run, const Fixture *fixture, json_t *json, const GameLoop *game) {
    Tournament *tournament = run->tournament;
    json_object_set_new(json, "rules", json_pairs(tournament->rules));
    json_object_set_new(json, "round", json_integer(fixture->round));
    json_object_set_new(json, "players",
                        json_pack("[OO]", json_array_get(run->entries, (size_t)fixture->players[0]),
                                  json_array_get(run->entries, (size_t)fixture->players[1])));
    if (tournament->setup)
        json_object_set_new(json, "setup", json_string(tournament->setup));
    if (tournament->extra)
        json_object_update(json, tournament->extra);
    Record record;
    if (!record_parse(json, &record, &run->error) ||
        !tournament->on_record(tournament->context, &record, game, &run->error))
        abort_run(run);
    json_decref(json);
}

// An engine that is bound to a slot's CPUs stays with that slot. Otherwise all share one pool.
static SeatPool *pool_of(Slot *slot) {
    return &(slot->run->tournament->affinity.count ? slot : slot->run->slots)->pool;
}

static void free_slot(Slot *slot) {
    Run *run = slot->run;
    slot->busy = false;
    run->queue.running--;
    for (int side = 0; side < 2; side++) {
        int player = slot->fixture.players[side];
        run->games_running[player]--;
        seat_leave(slot->game.seats[side]);
        if (!run->tournament->entrants[player].seat)
            seat_pool_return(pool_of(slot), slot->game.seats[side]);
    }
}

static void on_game_end(void *context, GameLoop *game) {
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
    deliver_record(run, &slot->fixture, record, game);
    free_slot(slot);
    slot->resting = run->tournament->wait_ms > 0;
    if (slot->resting)
        timer_set(&slot->rest, (double)run->tournament->wait_ms);
    fill_slots(run);
}

static void on_rested(void *context) {
    Slot *slot = context;
    slot->resting = false;
    fill_slots(slot->run);
}

static void on_position(void *context, const GameLoop *game) {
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
    GameSpec spec = {opening->start, opening->moves, .max_moves = tournament->max_moves,      slot,
                     on_position,    on_game_end,    .adjudication = tournament->adjudication};
    Seat *seats[2];
    for (int side = 0; side < 2; side++) {
        int player = slot->fixture.players[side];
        const Entrant *entrant = &tournament->entrants[player];
        uint64_t seed = hash_number((uint64_t)tournament->seed, (uint64_t)slot->fixture.round);
        spec.seat_setups[side] =
            (GameSetup){.rules = tournament->rules,
                        .seed = (int64_t)(hash_number(seed, (uint64_t)player) % INT32_MAX),
                        .board_seed = opening->board_seed};
        seats[side] =
            entrant->seat ? entrant->seat : seat_pool_take(pool_of(slot), entrant->player);
        run->games_running[player]++;
    }
    slot->busy = true;
    run->queue.running++;
    affinity_enter(&tournament->affinity, (size_t)(slot - run->slots));
    game_start(&slot->game, seats[0], seats[1], &spec);
    affinity_leave(&tournament->affinity);
}

static void play_fixture(Slot *slot) {
    Run *run = slot->run;
    const Opening *opening =
        openings_get(run->tournament->openings, slot->fixture.opening, &run->error);
    Award award = {0};
    if (!opening) {
        abort_run(run);
    } else if (is_awarded(run->tournament, &slot->fixture, &award)) {
        json_t *record = new_record(run->tournament, &slot->fixture);
        record_set_outcome(record, opening->start, opening->moves, award.result, award.reason,
                           award.detail.text);
        deliver_record(run, &slot->fixture, record, NULL);
    } else {
        seat_players(slot, opening);
    }
}

static bool can_start(void *context, const Fixture *fixture) {
    const Run *run = context;
    const Tournament *tournament = run->tournament;
    for (int side = 0; side < 2; side++)
        if (tournament->entrants[fixture->players[side]].seat &&
            run->games_running[fixture->players[side]] > 0)
            return false;
    return !tournament->may_start || tournament->may_start(tournament->context, fixture);
}

static bool take_game(Run *run, Fixture *fixture) {
    run->queue.closing = run->tournament->closing;
    return !run->failed && game_queue_take(&run->queue, fixture);
}

static void fill_slots(Run *run) {
    bool any_in_use = false;
    for (Slot *slot = run->slots; slot < run->slots + run->tournament->concurrency; slot++) {
        while (!slot->busy && !slot->resting && take_game(run, &slot->fixture))
            play_fixture(slot);
        any_in_use |= slot->busy || slot->resting;
    }
    run->done |= !any_in_use;
}

static void open_slots(Run *run) {
    const Tournament *tournament = run->tournament;
    size_t count = (size_t)tournament->concurrency;
    run->slots = allocate(count, sizeof(Slot));
    for (Slot *slot = run->slots; slot < run->slots + count; slot++) {
        slot->run = run;
        slot->pool.most_idle = 2 * (tournament->affinity.count ? 1 : count) + 2;
        timer_init(&slot->rest, loop_main(), on_rested, slot);
        game_init(&slot->game, referee_new(loop_main(), tournament->referee, tournament->rules));
    }
}

static void close_slots(Run *run) {
    Slot *end = run->slots + run->tournament->concurrency;
    for (Slot *slot = run->slots; slot < end; slot++) {
        if (slot->busy)
            free_slot(slot);
        referee_free(slot->game.referee);
        game_free(&slot->game);
        timer_free(&slot->rest);
    }
    for (Slot *slot = run->slots; slot < end; slot++)
        seat_pool_clear(&slot->pool);
    free(run->slots);
}

bool tournament_play(Tournament *tournament, Error *error) {
    const Schedule *schedule = &tournament->schedule;
    int64_t first_round = schedule_fixture(schedule, tournament->first_index).round;
    int64_t ahead = min64(schedule->rounds, first_round + ROUNDS_DRAWN_AHEAD);
    if (!openings_get(tournament->openings, ahead - 1, error))
        return false;
    tournament->done.renumbers |= tournament->swiss != NULL;
    Run run = {tournament,
               .queue = {schedule, tournament->swiss, &tournament->done, &tournament->played, &run,
                         can_start, tournament->first_index},
               .games_running = allocate((size_t)schedule->players, sizeof(int)),
               .entries = describe_entrants(tournament)};
    open_slots(&run);
    fill_slots(&run);
    bool finished = loop_until(loop_main(), &run.done, INFINITY);
    close_slots(&run);
    json_decref(run.entries);
    free(run.games_running);
    free(run.queue.postponed);
    return (finished && !run.failed) ||
           fail(error, "%s", finished ? run.error.text : "interrupted");
}

void tournament_free(Tournament *tournament) {
    free(tournament->entrants);
    openings_close(tournament->openings);
    keymap_clear(&tournament->played);
    done_games_free(&tournament->done);
    json_decref(tournament->extra);
}
