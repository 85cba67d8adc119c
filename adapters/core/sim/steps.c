// Runs agents on an instance, with a line for each step.
#include <stdlib.h>

#include "adapters/core/sim/simulator.h"

const char *simulator_side(const Simulator *simulator, int side) {
    return style_side_name(&simulator->style, referee_situation(simulator->referee), side);
}

static void on_step(void *context, const Run *run) {
    Simulator *simulator = context;
    const Measure *measure = simulator->scenario->measure;
    const Situation *situation = referee_situation(simulator->referee);
    const Seat *seat = run->game.seats[run->mover];
    if (simulator->viewer.detail == SHOW_SUMMARY)
        return;
    viewer_step(&simulator->viewer, situation);
    size_t number = situation->moves.count;
    char *move = style_move_name(&simulator->style, situation->moves.at[number - 1]);
    if (simulator->for_two)
        printf("Move %zu: %s (%s) plays %s", number, simulator_side(simulator, run->mover),
               seat->player->name, move);
    else
        printf("Step %zu: %s  %s %s", number, move, measure->cost, situation->score);
    if (seat->answer.info.nodes != NO_LIMIT)
        printf("  %s +%lld", measure->nodes, (long long)seat->answer.info.nodes);
    putchar('\n');
    fflush(stdout);
    free(move);
}

bool show_run(Simulator *simulator, Run *run, const char *fen, int64_t seed, const Agent *first,
              const Agent *second, Error *error) {
    const Situation *situation = referee_situation(simulator->referee);
    RunSetup setup = {simulator->referee,
                      &simulator->rules,
                      seed,
                      simulator->scenario->step_cost,
                      simulator,
                      on_step};
    const bool is_person[2] = {first->is_person, second && second->is_person};
    viewer_begin(&simulator->viewer, situation, is_person[0] || is_person[1]);
    bool played =
        await(run_start(run, &setup, fen, first->seat, second ? second->seat : NULL), error);
    run_free(run);
    if (!played)
        return false;
    viewer_end(&simulator->viewer, situation);
    for (int i = 0; i < 2; i++)
        run->walks[i].nodes = is_person[i] ? 0 : run->walks[i].nodes;
    if (run->game.detail.text[0] && (second || !first->is_person))
        simulator->fault = run->game.detail;
    return true;
}
