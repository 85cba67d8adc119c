// Shows a run as it goes: as a list of steps, as a board for each, or animated on a terminal.
#include <stdlib.h>
#include <string.h>

#include "adapters/core/sim/simulator.h"
#include "protocol/os/standard_streams.h"

typedef struct {
    const Simulator *simulator;
    bool animated;
    int height; // of the frame to draw over, or 0
} Viewer;

// Besides the board, a frame has an empty line above and a caption below.
enum { FRAME_MARGIN = 2 };

static int count_rows(const char *fen) {
    int rows = 1;
    for (; *fen; fen++)
        rows += *fen == '/';
    return rows;
}

// A frame can be drawn over only if none of it has scrolled away or wrapped.
static bool fits_terminal(const char *fen) {
    TerminalSize screen = terminal_size();
    if (!is_terminal(stdout))
        return false;
    return screen.rows == 0 || (count_rows(fen) + FRAME_MARGIN < screen.rows &&
                                2 * (int)strcspn(fen, "/ ") + 1 < screen.columns);
}

static void draw_frame(Viewer *viewer, const Situation *situation) {
    fflush(stdout);
    sleep_microseconds((int)viewer->simulator->delay * 1000);
    if (viewer->height > 0)
        printf("\033[%dA\033[J", viewer->height);
    style_draw(&viewer->simulator->style, situation);
    viewer->height = count_rows(situation->fen) + FRAME_MARGIN;
}

// Leaves the final board, and the list of moves, on the screen.
static void show_end(const Viewer *viewer, const Situation *situation) {
    if (!viewer->animated) {
        style_draw(&viewer->simulator->style, situation);
        return;
    }
    fputs("Moves:", stdout);
    for (size_t i = 0; i < situation->moves.count; i++) {
        char *name = style_move_name(&viewer->simulator->style, situation->moves.at[i]);
        printf(" %s", name);
        free(name);
    }
    putchar('\n');
}

const char *simulator_side(const Simulator *simulator, int side) {
    return style_side_name(&simulator->style, referee_situation(simulator->referee), side);
}

static void on_step(void *context, const Run *run) {
    Viewer *viewer = context;
    const Simulator *simulator = viewer->simulator;
    const Measure *measure = simulator->scenario->measure;
    const Situation *situation = referee_situation(simulator->referee);
    const Seat *seat = run->game.seats[run->mover];
    if (simulator->detail == SHOW_SUMMARY)
        return;
    if (viewer->animated)
        draw_frame(viewer, situation);
    else if (simulator->detail == SHOW_BOARDS)
        style_draw(&simulator->style, situation);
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
    const bool is_person[2] = {first->is_person, second && second->is_person};
    // A person's prompts would get in the way of an animation.
    Viewer viewer = {simulator, simulator->delay > 0 && simulator->detail == SHOW_STEPS &&
                                    !is_person[0] && !is_person[1] &&
                                    fits_terminal(situation->fen)};
    RunSetup setup = {simulator->referee,
                      &simulator->rules,
                      seed,
                      simulator->scenario->step_cost,
                      &viewer,
                      on_step};
    bool played =
        await(run_start(run, &setup, fen, first->seat, second ? second->seat : NULL), error);
    run_free(run);
    if (!played)
        return false;
    if (simulator->detail == SHOW_STEPS && situation->moves.count > 0)
        show_end(&viewer, situation);
    for (int i = 0; i < 2; i++)
        run->walks[i].nodes = is_person[i] ? 0 : run->walks[i].nodes;
    if (run->game.detail.text[0] && (second || !first->is_person))
        simulator->fault = run->game.detail;
    return true;
}
