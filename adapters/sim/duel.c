// A game between the two agents, on the arena's game loop.
#include <math.h>
#include <stdlib.h>

#include "adapters/game/game.h"
#include "adapters/sim/simulator.h"

// More than any board here has cells.
enum { MOST_MOVES = 10000 };

typedef struct {
    Simulator *simulator;
    Walk walks[2];
    int mover;
    bool over;
} Duel;

static void show_move(Duel *duel, const Situation *situation, double nodes) {
    Simulator *simulator = duel->simulator;
    const Measure *measure = simulator->scenario->measure;
    char *before = text_format(
        "Move %zu: %s (%s) plays ", situation->moves.count,
        style_side_name(&simulator->style, referee_situation(simulator->referee), duel->mover),
        simulator->actors[duel->mover].player.name);
    char *after = isnan(nodes) ? text_copy("") : text_format("  %s +%.0f", measure->nodes, nodes);
    viewer_step(&simulator->viewer, situation, before, after);
    free(before);
    free(after);
}

static void on_position(void *context, const Game *game) {
    Duel *duel = context;
    const Situation *situation = referee_situation(game->referee);
    size_t played = situation->moves.count;
    if (played > 0) {
        const json_t *count = json_array_get(game->nodes, played - 1);
        double nodes = json_is_number(count) ? json_number_value(count) : NAN;
        Walk *walk = &duel->walks[duel->mover];
        walk->steps++;
        walk->ms += json_number_value(json_array_get(game->times, played - 1));
        if (duel->simulator->scenario->step_cost)
            walk->cost += duel->simulator->scenario->step_cost(situation->moves.at[played - 1]);
        if (!isnan(nodes))
            walk->nodes = fmax(walk->nodes, 0) + nodes;
        show_move(duel, situation, nodes);
    }
    duel->mover = situation->side;
}

static void on_end(void *context, Game *game) {
    (void)game;
    ((Duel *)context)->over = true;
}

static void write_outcome(Duel *duel, const Game *game) {
    Simulator *simulator = duel->simulator;
    const Scenario *scenario = simulator->scenario;
    TextTable results = {0};
    text_table_add_columns(&results, "Side|Agent");
    measure_add_columns(scenario->measure, &results, scenario->step_cost);
    for (int side = 0; side < 2; side++) {
        text_table_add(
            &results, "%s",
            style_side_name(&simulator->style, referee_situation(simulator->referee), side));
        text_table_add(&results, "%s", simulator->actors[side].player.name);
        measure_add_walk(scenario->measure, &results, &duel->walks[side], scenario->step_cost);
    }
    putchar('\n');
    text_table_write_text(stdout, &results);
    text_table_free(&results);
    int winner = game->result == RESULT_P2_WIN;
    if (game->result == RESULT_DRAW)
        puts("The game is drawn.");
    else
        printf("%s (%s) wins%s%s.\n",
               style_side_name(&simulator->style, referee_situation(simulator->referee), winner),
               simulator->actors[winner].player.name,
               game->reason == REASON_RESIGN ? " by resignation"
               : game->detail.text[0]        ? ": "
                                             : "",
               game->detail.text);
    simulator->actors[winner].wins += game->result != RESULT_DRAW;
    if (game->detail.text[0])
        simulator->fault = game->detail;
}

bool run_duel(Simulator *simulator, const char *fen, int64_t seed, Error *error) {
    const Situation *situation = referee_situation(simulator->referee);
    const Actor *actors = simulator->actors;
    Duel duel = {.simulator = simulator};
    GameSetup setup = {.start = fen, .max_moves = MOST_MOVES, &duel, on_position, on_end};
    for (int side = 0; side < 2; side++) {
        duel.walks[side] = (Walk){.nodes = actors[side].is_person ? 0 : NAN, .arrived = true};
        setup.briefings[side] =
            (Briefing){.rules = &simulator->rules, .seed = 2 * seed + side, .board_seed = NO_LIMIT};
    }
    if (simulator->viewer.detail != SHOW_SUMMARY)
        putchar('\n');
    viewer_begin(&simulator->viewer, situation, actors[0].is_person || actors[1].is_person);
    Game game;
    game_init(&game, simulator->referee);
    game_start(&game, actors[0].seat, actors[1].seat, &setup);
    bool ok = loop_until(loop_main(), &duel.over, INFINITY) && game.result != RESULT_NONE;
    if (ok) {
        viewer_end(&simulator->viewer, situation);
        write_outcome(&duel, &game);
    }
    *error = game.detail;
    referee_listen(simulator->referee, NULL, NULL);
    game_free(&game);
    return ok;
}

void write_totals_of_duels(const Simulator *simulator) {
    printf("\nAll %lld games:", (long long)simulator->instances);
    for (int side = 0; side < 2; side++)
        printf(" %s (%s) won %lld%s",
               style_side_name(&simulator->style, referee_situation(simulator->referee), side),
               simulator->actors[side].player.name, (long long)simulator->actors[side].wins,
               side ? ".\n" : ",");
}
