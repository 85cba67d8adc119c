// A game between the two agents, and its outcome.
#include "adapters/core/sim/simulator.h"

static void write_outcome(Simulator *simulator, const Run *run) {
    const GameLoop *game = &run->game;
    const Scenario *scenario = simulator->scenario;
    TextTable results = {0};
    text_table_add_columns(&results, "Side|Agent");
    measure_add_columns(scenario->measure, &results, scenario->step_cost);
    for (int side = 0; side < 2; side++) {
        text_table_add(&results, "%s", simulator_side(simulator, side));
        text_table_add(&results, "%s", simulator->agents[side].player.name);
        measure_add_walk(scenario->measure, &results, &run->walks[side], scenario->step_cost, 0);
    }
    putchar('\n');
    text_table_write_text(stdout, &results);
    text_table_free(&results);
    int winner = game->result == RESULT_P2_WIN;
    if (game->result == RESULT_DRAW)
        puts("The game is drawn.");
    else
        printf("%s (%s) wins%s%s.\n", simulator_side(simulator, winner),
               simulator->agents[winner].player.name,
               game->reason == REASON_RESIGN ? " by resignation"
               : game->detail.text[0]        ? ": "
                                             : "",
               game->detail.text);
    simulator->agents[winner].wins += game->result != RESULT_DRAW;
}

bool run_duel(Simulator *simulator, const char *fen, int64_t seed, Error *error) {
    Run run;
    if (simulator->detail != SHOW_SUMMARY)
        putchar('\n');
    if (!show_run(simulator, &run, fen, seed, &simulator->agents[0], &simulator->agents[1], error))
        return false;
    write_outcome(simulator, &run);
    return true;
}

void write_totals_of_duels(const Simulator *simulator) {
    printf("\nAll %lld games:", (long long)simulator->instances);
    for (int side = 0; side < 2; side++)
        printf(" %s (%s) won %lld%s", simulator_side(simulator, side),
               simulator->agents[side].player.name, (long long)simulator->agents[side].wins,
               side ? ".\n" : ",");
}
