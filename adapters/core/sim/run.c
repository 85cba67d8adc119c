#include "adapters/core/sim/run.h"

#include <math.h>
#include <stdlib.h>

#include "protocol/base/text.h"

// In a game for two. It is more than any board here has cells.
enum { MOST_MOVES = 10000 };

enum { PROOF_MS = 3000, PATIENCE_MS = 20000 };

// A full table stops only a planner, which is known by its giving no score.
static bool is_out_of_memory(const Info *info) {
    return info->hashfull >= 1000 && info->score_kind == SCORE_ABSENT;
}

static void on_answer(void *context, Seat *seat) {
    Run *run = context;
    const Info *info = &seat->answer.info;
    int64_t movetime = seat->player->tc.movetime;
    run->mover = seat->setup.side;
    Walk *walk = &run->walks[run->mover];
    walk->ms += seat->answer.ms;
    if (info->nodes != NO_LIMIT)
        walk->nodes = fmax(walk->nodes, 0) + (double)info->nodes;
    walk->hurried |=
        movetime != NO_LIMIT && (double)info->time >= fmax(0.9 * (double)movetime - 15, 1);
    if (run->game.seat_count == 1 && is_out_of_memory(info))
        seat_fault(seat, REASON_CRASH, FAULT_GAME,
                   "ran out of memory after %.0f expansions: raise the option Hash", walk->nodes);
}

static void on_position(void *context, const GameLoop *game) {
    Run *run = context;
    const Situation *situation = referee_situation(game->referee);
    if (situation->moves.count == 0) {
        run->goal = win_for(situation->side);
        return;
    }
    Walk *walk = &run->walks[run->mover];
    walk->steps++;
    if (game->seat_count == 1)
        walk->cost = strtod(situation->score, NULL);
    else if (run->setup.step_cost)
        walk->cost += run->setup.step_cost(situation->moves.at[situation->moves.count - 1]);
    if (run->setup.on_step)
        run->setup.on_step(run->setup.context, run);
}

static void on_end(void *context, const char *problem) {
    Run *run = context;
    const GameLoop *game = &run->game;
    run->walks[0].arrived = run->walks[1].arrived =
        game->seat_count == 2 || (game->result == run->goal && !game->detail.text[0]);
    future_settle(&run->outcome, problem);
}

Future *run_start(Run *run, const RunSetup *setup, const char *fen, Seat *first, Seat *second) {
    *run = (Run){*setup, .walks = {{.nodes = NAN}, {.nodes = NAN}}};
    GameSpec game = {fen, .max_moves = second ? MOST_MOVES : INT64_MAX, run, on_position,
                     on_answer};
    for (int side = 0; side < 2; side++)
        game.seat_setups[side] = (GameSetup){
            setup->rules, .seed = second ? 2 * setup->seed + side : setup->seed, NO_LIMIT};
    game_init(&run->game, setup->referee);
    future_then(game_start(&run->game, first, second, &game), on_end, run);
    return &run->outcome;
}

void run_free(Run *run) {
    game_free(&run->game);
}

bool oracle_least_cost(Engine *solver, const char *fen, double *cost, Error *error) {
    SearchRequest request = {fen, .limits = limits_none()};
    request.limits.solve = true;
    request.limits.movetime = PROOF_MS;
    if (!await(engine_search(solver, &request, PATIENCE_MS), error))
        return false;
    const char *verdict = solver->driver->report.verdict, *amount = text_after(verdict, "cost ");
    *cost = amount ? strtod(amount, NULL) : text_equal(verdict, "unreachable") ? INFINITY : NAN;
    return true;
}
