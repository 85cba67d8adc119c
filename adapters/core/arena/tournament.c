#include "adapters/core/arena/tournament.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/core/game/pool.h"

// Drawing an opening holds up the clocks of running games, so the first ones are drawn beforehand.
enum { ROUNDS_DRAWN_AHEAD = 5000 };

// A tournament in progress.
typedef struct {
    Tournament *tournament;
    Pool pool;
    int64_t next_index;
    Fixture *postponed; // games that could not start when they were due
    size_t postponed_count;
    int running, *games_running; // in all, and by entrant
    json_t *entries;             // by entrant, for the records
} Director;

// One of the games that run at once.
typedef struct {
    Worker worker;
    GameLoop game;
    Fixture fixture;
    Timer rest;
} Slot;

static bool can_start(const Director *director, const Fixture *fixture) {
    const Tournament *tournament = director->tournament;
    for (int side = 0; side < 2; side++)
        if (tournament->entrants[fixture->players[side]].seat &&
            director->games_running[fixture->players[side]] > 0)
            return false;
    return !tournament->may_start || tournament->may_start(tournament->context, fixture);
}

// A round is paired only when the one before it has ended.
static bool next_swiss_game(Director *director, Fixture *fixture) {
    const Schedule *schedule = &director->tournament->schedule;
    Swiss *swiss = director->tournament->swiss;
    size_t number = (size_t)(director->next_index / schedule_games(schedule));
    if (number == swiss->count && swiss->rounds < schedule->rounds && director->running == 0)
        swiss_pair_round(swiss);
    if (number == swiss->count)
        return false;
    const Pairing *pairing = &swiss->pairings[number];
    *fixture = schedule_game(schedule, director->next_index++, pairing->round, pairing->players[0],
                             pairing->players[1]);
    return true;
}

// The next game in the order of the schedule, whether or not it has been played.
static bool next_scheduled_game(Director *director, Fixture *fixture) {
    const Tournament *tournament = director->tournament;
    const Schedule *schedule = &tournament->schedule;
    while (!tournament->closing || director->next_index % schedule_games(schedule) != 0) {
        if (tournament->swiss)
            return next_swiss_game(director, fixture);
        if (director->next_index >= schedule_size(schedule))
            return false;
        int64_t index = director->next_index++;
        if (schedule_includes(schedule, index) &&
            !keymap_has(&tournament->played, (uint64_t)index)) {
            *fixture = schedule_fixture(schedule, index);
            return true;
        }
    }
    return false;
}

// The first game that is due and can start now, if there is one.
static bool take_game(Director *director, Fixture *fixture) {
    for (size_t i = 0; i < director->postponed_count; i++) {
        Fixture *at = &director->postponed[i];
        if (can_start(director, at)) {
            *fixture = *at;
            memmove(at, at + 1, (--director->postponed_count - i) * sizeof *at);
            return true;
        }
    }
    while (next_scheduled_game(director, fixture)) {
        if (!done_games_claim(&director->tournament->done, &director->tournament->schedule,
                              fixture))
            continue;
        if (can_start(director, fixture))
            return true;
        ARRAY_PUSH(director->postponed, director->postponed_count) = *fixture;
    }
    return false;
}

static json_t *describe_entrants(const Tournament *tournament) {
    json_t *entries = json_array();
    for (int i = 0; i < tournament->schedule.players; i++) {
        const Entrant *entrant = &tournament->entrants[i];
        const char *student = entrant->player->student;
        json_t *settings = json_pairs(&entrant->settings);
        RecordedPlayer entry = {settings, entrant->content, student ? student : "",
                                entrant->barred ? entrant->fault.detail.text : "",
                                entrant->revision};
        json_array_append_new(entries, json_entry(&entry));
        json_decref(settings);
    }
    return entries;
}

static json_t *new_record(const Tournament *tournament, const Fixture *fixture) {
    return record_new(tournament->id, fixture->index, tournament->game,
                      tournament->entrants[fixture->players[0]].player->name,
                      tournament->entrants[fixture->players[1]].player->name);
}

static void deliver_record(Director *director, const Fixture *fixture, json_t *json,
                           const GameLoop *game) {
    Tournament *tournament = director->tournament;
    json_object_set_new(json, "rules", json_pairs(tournament->rules));
    json_object_set_new(json, "round", json_integer(fixture->round));
    json_object_set_new(json, "players",
                        json_pack("[OO]",
                                  json_array_get(director->entries, (size_t)fixture->players[0]),
                                  json_array_get(director->entries, (size_t)fixture->players[1])));
    if (tournament->setup.count > 0)
        json_object_set_new(json, "setup", json_pairs(&tournament->setup));
    if (tournament->extra)
        json_object_update(json, tournament->extra);
    Record record;
    Error error;
    if (!record_parse(json, &record, &error) ||
        !tournament->on_record(tournament->context, &record, game, &error))
        pool_fail(&director->pool, error.text);
    json_decref(json);
}

static void on_game_end(void *context, const char *problem) {
    Slot *slot = context;
    Director *director = slot->worker.context;
    if (problem)
        pool_fail(&director->pool, problem);
    if (director->pool.drained.failed)
        return;
    json_t *record = new_record(director->tournament, &slot->fixture);
    game_describe(&slot->game, record);
    deliver_record(director, &slot->fixture, record, &slot->game);
    director->running--;
    for (int side = 0; side < 2; side++)
        director->games_running[slot->fixture.players[side]]--;
    if (director->tournament->wait_ms == 0) {
        worker_done(&slot->worker);
    } else {
        timer_set(&slot->rest, (double)director->tournament->wait_ms);
        pool_run(&director->pool);
    }
}

static void on_rested(void *worker) {
    worker_done(worker);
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
    Director *director = slot->worker.context;
    const Tournament *tournament = director->tournament;
    GameSpec spec = {
        opening->start,      opening->moves,          .max_moves = tournament->max_moves,
        tournament->context, tournament->on_position, .adjudication = tournament->adjudication};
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
            entrant->seat ? entrant->seat : worker_borrow_seat(&slot->worker, entrant->player);
        director->games_running[player]++;
    }
    director->running++;
    affinity_enter(&tournament->affinity, slot->worker.index);
    future_then(game_start(&slot->game, seats[0], seats[1], &spec), on_game_end, slot);
    affinity_leave(&tournament->affinity);
}

static bool start_game(void *worker) {
    Slot *slot = worker;
    Director *director = slot->worker.context;
    if (!take_game(director, &slot->fixture))
        return false;
    Error error;
    const Opening *opening =
        openings_get(director->tournament->openings, slot->fixture.opening, &error);
    Award award = {0};
    if (!opening) {
        pool_fail(&director->pool, error.text);
    } else if (is_awarded(director->tournament, &slot->fixture, &award)) {
        json_t *record = new_record(director->tournament, &slot->fixture);
        record_set_outcome(record, opening->start, opening->moves, award.result, award.reason,
                           award.detail.text);
        deliver_record(director, &slot->fixture, record, NULL);
        worker_done(worker);
    } else {
        seat_players(slot, opening);
    }
    return true;
}

static void open_slot(void *worker) {
    Slot *slot = worker;
    const Tournament *tournament = ((Director *)slot->worker.context)->tournament;
    timer_init(&slot->rest, loop_main(), on_rested, slot);
    game_init(&slot->game, referee_new(loop_main(), tournament->referee, tournament->rules));
}

static void close_slot(void *worker) {
    Slot *slot = worker;
    referee_free(slot->game.referee);
    game_free(&slot->game);
    timer_free(&slot->rest);
}

bool tournament_play(Tournament *tournament, Error *error) {
    const Schedule *schedule = &tournament->schedule;
    int64_t first_round = schedule_fixture(schedule, tournament->first_index).round;
    int64_t ahead = min64(schedule->rounds, first_round + ROUNDS_DRAWN_AHEAD);
    if (!openings_get(tournament->openings, ahead - 1, error))
        return false;
    tournament->done.renumbers |= tournament->swiss != NULL;
    Director director = {tournament, .next_index = tournament->first_index,
                         .games_running = allocate((size_t)schedule->players, sizeof(int)),
                         .entries = describe_entrants(tournament)};
    pool_init(&director.pool,
              &(PoolSetup){(size_t)tournament->concurrency, sizeof(Slot), &director, start_game,
                           open_slot, close_slot, tournament->affinity.count > 0});
    bool finished = await(pool_run(&director.pool), error);
    pool_free(&director.pool);
    json_decref(director.entries);
    free(director.games_running);
    free(director.postponed);
    return finished;
}

void tournament_free(Tournament *tournament) {
    for (int i = 0; i < tournament->schedule.players; i++)
        pairs_clear(&tournament->entrants[i].settings);
    free(tournament->entrants);
    pairs_clear(&tournament->setup);
    openings_close(tournament->openings);
    keymap_clear(&tournament->played);
    keymap_clear(&tournament->done.games);
    keymap_clear(&tournament->done.halves);
    json_decref(tournament->extra);
}
