#include "adapters/arena/tournament.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/arena/seat_pool.h"
#include "protocol/base/text.h"

// Drawing an opening holds up the clocks of running games, so the first ones are drawn beforehand.
enum { ROUNDS_DRAWN_AHEAD = 5000 };

typedef struct Run Run;

typedef struct {
    Run *run;
    Game game;
    Fixture fixture;
    bool busy;
} Table;

struct Run {
    Tournament *tournament;
    Table *tables;
    SeatPool pool;
    int *games_in_hand; // by entrant
    int64_t next_index;
    int64_t *postponed; // games whose players were busy
    size_t postponed_count;
    bool done, failed;
    Error error;
};

static void fill_tables(Run *run);

static void abort_run(Run *run) {
    run->failed = run->done = true;
}

static json_t *new_record(const Tournament *tournament, const Fixture *fixture) {
    return record_new(tournament->id, fixture->index, tournament->game,
                      tournament->entrants[fixture->players[0]].player->name,
                      tournament->entrants[fixture->players[1]].player->name);
}

static void hand_on(Run *run, json_t *json, const Game *game) {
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

static void free_table(Table *table) {
    Run *run = table->run;
    table->busy = false;
    for (int side = 0; side < 2; side++) {
        int player = table->fixture.players[side];
        run->games_in_hand[player]--;
        seat_leave(table->game.seats[side]);
        if (!run->tournament->entrants[player].seat)
            seat_pool_return(&run->pool, table->game.seats[side]);
    }
}

static void on_game_end(void *context, Game *game) {
    Table *table = context;
    Run *run = table->run;
    if (run->failed)
        return;
    if (game->result == RESULT_NONE) {
        run->error = game->detail;
        abort_run(run);
        return;
    }
    json_t *record = new_record(run->tournament, &table->fixture);
    game_describe(game, record);
    hand_on(run, record, game);
    free_table(table);
    fill_tables(run);
}

static void on_position(void *context, const Game *game) {
    Tournament *tournament = ((Table *)context)->run->tournament;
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

static void seat_players(Table *table, const Opening *opening) {
    Run *run = table->run;
    const Tournament *tournament = run->tournament;
    GameSetup setup = {opening->start, opening->moves, .max_moves = tournament->max_moves,
                       table,          on_position,    on_game_end};
    Seat *seats[2];
    for (int side = 0; side < 2; side++) {
        int player = table->fixture.players[side];
        const Entrant *entrant = &tournament->entrants[player];
        uint64_t seed = hash_number((uint64_t)tournament->seed, (uint64_t)table->fixture.round);
        setup.briefings[side] =
            (Briefing){.rules = tournament->rules,
                       .seed = (int64_t)(hash_number(seed, (uint64_t)player) % INT32_MAX),
                       .board_seed = opening->board_seed};
        seats[side] = entrant->seat ? entrant->seat : seat_pool_take(&run->pool, entrant->player);
        run->games_in_hand[player]++;
    }
    table->busy = true;
    game_start(&table->game, seats[0], seats[1], &setup);
}

static void play_fixture(Table *table, int64_t index) {
    Run *run = table->run;
    table->fixture = schedule_fixture(&run->tournament->schedule, index);
    const Opening *opening =
        openings_get(run->tournament->openings, table->fixture.round, &run->error);
    Award award = {0};
    if (!opening) {
        abort_run(run);
    } else if (is_awarded(run->tournament, &table->fixture, &award)) {
        json_t *record = new_record(run->tournament, &table->fixture);
        record_set_outcome(record, opening->start, opening->moves, award.result, award.reason,
                           award.detail.text);
        hand_on(run, record, NULL);
    } else {
        seat_players(table, opening);
    }
}

static bool can_start(const Run *run, int64_t index) {
    const Tournament *tournament = run->tournament;
    Fixture fixture = schedule_fixture(&tournament->schedule, index);
    for (int side = 0; side < 2; side++)
        if (tournament->entrants[fixture.players[side]].seat &&
            run->games_in_hand[fixture.players[side]] > 0)
            return false;
    return !tournament->may_start || tournament->may_start(tournament->context, &fixture);
}

// The first game that can start now, or -1.
static int64_t next_game(Run *run) {
    const Tournament *tournament = run->tournament;
    for (size_t i = 0; i < run->postponed_count; i++) {
        int64_t *slot = &run->postponed[i], index = *slot;
        if (can_start(run, index)) {
            memmove(slot, slot + 1, (--run->postponed_count - i) * sizeof *slot);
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
        run->postponed = reallocate(run->postponed, run->postponed_count + 1, sizeof index);
        run->postponed[run->postponed_count++] = index;
    }
    return -1;
}

static void fill_tables(Run *run) {
    bool any_busy = false;
    for (Table *table = run->tables; table < run->tables + run->tournament->concurrency; table++) {
        for (int64_t index; !run->failed && !table->busy && (index = next_game(run)) >= 0;)
            play_fixture(table, index);
        any_busy |= table->busy;
    }
    run->done |= !any_busy;
}

bool tournament_play(Tournament *tournament, Error *error) {
    int64_t ahead = min64(tournament->schedule.rounds, ROUNDS_DRAWN_AHEAD);
    if (!openings_get(tournament->openings, ahead - 1, error))
        return false;
    size_t tables = (size_t)tournament->concurrency;
    Run run = {.tournament = tournament,
               .tables = allocate(tables, sizeof(Table)),
               .pool = {.most_idle = 2 * tables + 2},
               .games_in_hand = allocate((size_t)tournament->schedule.players, sizeof(int))};
    for (size_t i = 0; i < tables; i++) {
        run.tables[i].run = &run;
        game_init(&run.tables[i].game,
                  referee_new(loop_main(), tournament->referee, tournament->rules));
    }
    fill_tables(&run);
    bool finished = loop_until(loop_main(), &run.done, INFINITY);
    for (size_t i = 0; i < tables; i++) {
        if (run.tables[i].busy)
            free_table(&run.tables[i]);
        referee_free(run.tables[i].game.referee);
        game_free(&run.tables[i].game);
    }
    seat_pool_clear(&run.pool);
    free(run.tables);
    free(run.games_in_hand);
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

static bool try_entrant(const Tournament *tournament, Entrant *entrant, bool lenient,
                        Error *error) {
    Seat *seat = seat_new(entrant->player, NULL);
    bool ready =
        seat_begin_now(seat, &(Briefing){tournament->rules, 0, "", NO_LIMIT, NO_LIMIT}, INFINITY);
    entrant->fault = seat->fault;
    seat_free(seat);
    Gravity gravity = entrant->fault.gravity;
    if (loop_interrupted())
        return fail(error, "interrupted");
    if (ready || gravity == FAULT_GAME)
        return true;
    const char *name = entrant->player->name, *cause = entrant->fault.detail.text;
    if (gravity == FAULT_SETUP)
        return fail(error, "%s: %s", name, cause);
    if (gravity == FAULT_EARLY && !lenient)
        return fail(error, "%s: cannot start: it %s", name, cause);
    fprintf(stderr, "warning: %s forfeits its games: it %s\n", name, cause);
    return entrant->barred = true;
}

bool tournament_try_entrants(Tournament *tournament, bool lenient, Error *error) {
    for (int i = 0; i < tournament->schedule.players; i++) {
        Entrant *entrant = &tournament->entrants[i];
        if (!entrant->seat && !entrant->barred && !try_entrant(tournament, entrant, lenient, error))
            return false;
    }
    return true;
}
