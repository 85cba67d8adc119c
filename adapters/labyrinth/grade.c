// Labyrinth's boards and routes for `plywood grade`.
#include <stdlib.h>
#include <string.h>

#include "adapters/commands/grade/hooks.h"
#include "adapters/core/game/grid.h"
#include "adapters/labyrinth/sim_board.h"

enum { JUMP = 1, WALL = 2, TRAP = 4 };

static const Theme THEMES[] = {
    {NULL, "a jump, which may pass over a wall or a traveller"},
    {NULL, "a traveller to raise a wall"},
    {"no action is left", "a traveller with no action left, who loses. A step or a jump walls the "
                          "cell that it leaves"},
};

// Returns the traveller A's or the destination's cell, as row * columns + column.
static int find(const Cells *cells, char symbol) {
    int cell = 0;
    while (cell + 1 < cells->rows * cells->columns &&
           cells->at[cell / cells->columns][cell % cells->columns] != symbol)
        cell++;
    return cell;
}

static unsigned themes_of(const char *fen, const char *move, const Situation *after) {
    (void)fen;
    bool is_trapped = after->result != RESULT_NONE && !strpbrk(after->fen, "ab");
    return (*move == 'j' ? JUMP : *move == 'w' ? WALL : 0) | (is_trapped ? TRAP : 0);
}

// Whether a route has to make a detour.
static bool is_tricky(const char *fen, double least_cost) {
    Cells cells;
    cells_read(&cells, fen);
    div_t from = div(find(&cells, 'A'), cells.columns), to = div(find(&cells, 'D'), cells.columns);
    return least_cost > abs(from.quot - to.quot) + abs(from.rem - to.rem);
}

// Each cell that it reaches shows the number of the step.
static void draw_route(FILE *out, const char *fen, Words route) {
    Cells cells;
    cells_read(&cells, fen);
    int *steps = allocate((size_t)cells.rows * (size_t)cells.columns, sizeof *steps);
    int at = find(&cells, 'A');
    for (size_t i = 0; i < route.count; i++) {
        const char *move = route.at[i];
        int length = *move == 'm' ? 1 : *move == 'j' ? 2 : 0;
        at += length * ((move[1] == 's') - (move[1] == 'n')) * cells.columns +
              length * ((move[1] == 'e') - (move[1] == 'w'));
        steps[at] = length ? (int)i + 1 : steps[at];
    }
    for (int cell = 0; cell < cells.rows * cells.columns; cell++) {
        char symbol = cells.at[cell / cells.columns][cell % cells.columns];
        if (symbol == '.' && steps[cell])
            fprintf(out, "%3d", steps[cell]);
        else
            fprintf(out, "%3c", symbol);
        fputs((cell + 1) % cells.columns ? "" : "\n", out);
    }
    free(steps);
}

static int count_actions(Words route, char action) {
    int count = 0;
    for (size_t i = 0; i < route.count; i++)
        count += *route.at[i] == action;
    return count;
}

static const char *route_cause(const char *fen, Words route, Words cheapest) {
    (void)fen;
    if (count_actions(route, 'w') > 0)
        return "it raises walls, which cost 3 and never shorten a route";
    if (count_actions(route, 'j') == 0 && count_actions(cheapest, 'j') > 0)
        return "it never jumps where that is cheapest. A jump costs 2, and may pass over a wall";
    return NULL;
}

GRADE_HOOKS("labyrinth", THEME_TABLE(THEMES), themes_of, .solo_rule = "Travellers=1",
            .solo_size = "Size=10", maze_random, is_tricky, draw_route, route_cause)
