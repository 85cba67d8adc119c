#include "adapters/core/arena/entrants/trial.h"

#include <math.h>

#include "adapters/core/game/pool.h"
#include "adapters/core/io/terminal/terminal.h"
#include "adapters/core/io/text/print.h"
#include "adapters/core/submissions/program.h"

// A fault bars an entrant only in the OPENING_PLIES of both games. After those, a class's trial
// stops a game once the entrant has thought for CLASS_BUDGET_MS.
enum { OPENING_PLIES = 8, MOST_PLIES = 400, CLASS_BUDGET_MS = 1000 };

// Our engine is strong enough at this to show an entrant a lost endgame.
enum { ENGINE_NODES = 20000, ENGINE_MS = 20, ENGINE_MARGIN_MS = 60000 };

// A fault may be that of a file which the student did not mean to play.
static void name_chosen_file(Entrant *entrant) {
    const char *file = program_chosen_file(entrant->player);
    Error *detail = &entrant->fault.detail;
    if (file)
        error_set(detail, "%.450s (the file chosen is %s)", detail->text, file);
}

static void bar(Entrant *entrant) {
    name_chosen_file(entrant);
    entrant->barred = true;
    status_line_erase();
    print_warning("%s forfeits its games: it %s", entrant->player->name,
                  entrant->fault.detail.text);
}

static bool try_engine(const Tournament *tournament, Entrant *entrant, Error *error) {
    Seat *seat = seat_new(entrant->player, NULL);
    bool ready = await(seat_prepare(seat, tournament->rules, 0), error);
    entrant->fault = seat->fault;
    seat_free(seat);
    Severity severity = entrant->fault.severity;
    if (loop_interrupted())
        return fail(error, "interrupted");
    if (ready || severity == FAULT_GAME)
        return true;
    if (severity == FAULT_EARLY)
        return fail(error, "%s: cannot start: it %s", entrant->player->name,
                    entrant->fault.detail.text);
    if (severity == FAULT_SILENT)
        bar(entrant);
    return severity == FAULT_SILENT;
}

// The weak opponent. Its moves follow from the position, so `plywood check` plays the same game.
static void move_at_random(Seat *seat, const Situation *situation, const Limits *limits) {
    (void)limits;
    seat_move(seat, situation->legal.at[hash_text(0, situation->fen) % situation->legal.count],
              NULL);
}

static const SeatKind RANDOM_SEAT = {sizeof(Seat), seat_ready, move_at_random,
                                     .keeps_own_time = true};

typedef struct {
    Tournament *tournament;
    double budget_ms;
    bool is_for_one; // a problem for one player
    Player random, engine;
    int next; // entrant
} Trial;

// One of the trials that run at once.
typedef struct {
    Worker worker;
    GameLoop game;
    Entrant *entrant;
    Seat *seat, *opponents[2]; // by the entrant's side
    int side, passes, faults;
} Bench;

static void on_game_end(void *context, const char *problem);

static void keep_to_budget(void *context, const GameLoop *game) {
    Bench *bench = context;
    const Trial *trial = bench->worker.context;
    if (game->thinking_ms[bench->side] > trial->budget_ms)
        bench->game.spec.max_moves = OPENING_PLIES;
}

static void start_game(Bench *bench, int side) {
    const Trial *trial = bench->worker.context;
    GameSetup setup = {trial->tournament->rules, .seed = 1, .board_seed = NO_LIMIT};
    GameSpec spec = {.seat_setups = {setup, setup}, .max_moves = MOST_PLIES, bench, keep_to_budget};
    Seat *seats[2];
    seats[side] = bench->seat = seat_new(bench->entrant->player, NULL);
    seats[!side] = trial->is_for_one ? NULL : bench->opponents[side];
    bench->side = side;
    future_then(game_start(&bench->game, seats[0], seats[1], &spec), on_game_end, bench);
}

static bool try_next(void *worker) {
    Bench *bench = worker;
    Trial *trial = bench->worker.context;
    int count = trial->tournament->schedule.players;
    while (trial->next < count && trial->tournament->entrants[trial->next].barred)
        trial->next++;
    if (trial->next == count)
        return false;
    bench->entrant = &trial->tournament->entrants[trial->next++];
    bench->passes = bench->faults = 0;
    status_line_show("Trial %d of %d", trial->next, count);
    start_game(bench, 0);
    return true;
}

// One good game is enough, so that a single slow move on a busy machine bars nobody.
static void give_verdict(const Bench *bench) {
    Entrant *entrant = bench->entrant;
    if (bench->faults > 0 && bench->passes == 0) {
        bar(entrant);
    } else if (bench->faults > 0) {
        name_chosen_file(entrant);
        status_line_erase();
        print_warning("%s plays, but in one trial game it %s", entrant->player->name,
                      entrant->fault.detail.text);
    }
}

static void on_game_end(void *context, const char *problem) {
    Bench *bench = context;
    const Trial *trial = bench->worker.context;
    const Seat *seat = bench->seat;
    if (problem) {
        pool_fail(bench->worker.pool, problem);
        return;
    }
    bool lost_by_fault = seat->faulted && is_forfeit(bench->game.reason);
    bool loads = !lost_by_fault || seat->fault.severity == FAULT_GAME;
    if (lost_by_fault && bench->faults++ == 0)
        bench->entrant->fault = seat->fault;
    if (lost_by_fault)
        bench->passes += referee_situation(bench->game.referee)->moves.count >= OPENING_PLIES;
    else
        bench->passes += seat->situation != NULL; // if it was ever asked to move
    seat_free(bench->seat);
    bench->seat = NULL;
    if (bench->side == 0 && loads && !trial->is_for_one) {
        start_game(bench, 1);
    } else {
        give_verdict(bench);
        worker_done(&bench->worker);
    }
}

static void open_bench(void *worker) {
    Bench *bench = worker;
    const Trial *trial = bench->worker.context;
    bool is_ours = text_equal(trial->engine.command, trial->tournament->referee);
    bench->opponents[0] = seat_new(&trial->random, &RANDOM_SEAT);
    bench->opponents[1] = seat_new(&trial->engine, is_ours ? NULL : &RANDOM_SEAT);
    game_init(&bench->game,
              referee_new(loop_main(), trial->tournament->referee, trial->tournament->rules));
}

static void close_bench(void *worker) {
    Bench *bench = worker;
    seat_free(bench->seat);
    seat_free(bench->opponents[0]);
    seat_free(bench->opponents[1]);
    referee_free(bench->game.referee);
    game_free(&bench->game);
}

static bool is_for_one(const Tournament *tournament) {
    Referee *referee = referee_new(loop_main(), tournament->referee, tournament->rules);
    Engine *engine = referee_engine(referee);
    bool is = await(referee_set(referee, NULL, (Words){0}), &(Error){0}) &&
              await(engine_query(engine, "players"), &(Error){0}) &&
              text_equal(engine->answer, "1");
    referee_free(referee);
    return is;
}

static bool play_trials(Tournament *tournament, TrialKind kind, Error *error) {
    Trial trial = {tournament, kind == TRIAL_OF_ONE ? INFINITY : CLASS_BUDGET_MS,
                   kind == TRIAL_OF_ONE && is_for_one(tournament), player_for(NULL),
                   player_for(tournament->game ? tournament->game : "")};
    trial.random.name = "random";
    trial.engine.name = "Plywood";
    trial.engine.tc.nodes = ENGINE_NODES;
    trial.engine.tc.movetime = ENGINE_MS;
    trial.engine.tc.margin = trial.engine.tc.starttime = ENGINE_MARGIN_MS;
    Pool pool;
    pool_init(&pool, &(PoolSetup){(size_t)max64(tournament->concurrency, 1), sizeof(Bench), &trial,
                                  try_next, open_bench, close_bench});
    bool finished = await(pool_run(&pool), error);
    status_line_erase();
    pool_free(&pool);
    player_free(&trial.engine);
    return finished;
}

// A build holds up the event loop, so all are done before any clock runs.
static bool build(const Tournament *tournament, Entrant *entrant, Error *error) {
    Seat *seat = seat_new(entrant->player, &RANDOM_SEAT);
    Program program;
    bool built = program_prepare(&program, entrant->player, tournament->rules, false, error);
    if (!built)
        seat_setup_fault(seat, error->text);
    program_free(&program);
    entrant->fault = seat->fault;
    seat_describe_fault(seat, error);
    seat_free(seat);
    if (loop_interrupted())
        return fail(error, "interrupted");
    if (!built && entrant->fault.severity != FAULT_SETUP)
        bar(entrant);
    return built || entrant->barred;
}

bool tournament_try_entrants(Tournament *tournament, TrialKind kind, Error *error) {
    bool submissions = kind != TRIAL_OF_ENGINES;
    for (int i = 0; i < tournament->schedule.players; i++) {
        Entrant *entrant = &tournament->entrants[i];
        if (submissions)
            status_line_show("Building %d of %d", i + 1, tournament->schedule.players);
        if (!entrant->seat && !entrant->barred &&
            !(submissions ? build : try_engine)(tournament, entrant, error))
            return false;
    }
    return !submissions || tournament->schedule.players == 0 ||
           play_trials(tournament, kind, error);
}
