// The boards and routes of Hex's path problem, for `plywood grade`.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/commands/grade/hooks.h"
#include "adapters/hex/sim_board.h"
#include "protocol/base/text.h"

// Small, so that A* with a weak heuristic is quick too.
enum { SMALLEST = 3, LARGEST = 5, MOST_OWN = 2 };

static char *make_board(Referee *referee, int64_t seed, Error *error) {
    (void)referee, (void)error;
    uint64_t random = (uint64_t)seed;
    int size = min(SMALLEST + roll(&random, LARGEST - SMALLEST + 2), LARGEST);
    int opposing = size - 2 + roll(&random, size + 1);
    return diamond_random(size, opposing, roll(&random, MOST_OWN + 1), seed);
}

// Whether a route has to touch an opposing tile, so that the order of its tiles matters.
static bool is_tricky(const char *fen, double least_cost) {
    (void)fen;
    return least_cost != floor(least_cost);
}

// Each new tile shows the number of its step.
static void draw_route(FILE *out, const char *fen, Words route) {
    char *board = text_copy(fen);
    int size = (int)strcspn(fen, "/");
    HexCell cell;
    for (size_t i = 0; i < route.count; i++)
        if (hex_cell_parse(route.at[i], size, &cell, &(Error){0}))
            board[cell.row * (size + 1) + cell.col] = i < 9 ? (char)('1' + i) : '+';
    diamond_draw(out, board, NULL);
    free(board);
}

static const char *route_cause(const char *fen, Words route, Words cheapest) {
    (void)fen;
    bool same_tiles = route.count == cheapest.count;
    for (size_t i = 0; i < route.count; i++)
        same_tiles &= words_index(cheapest, route.at[i]) >= 0;
    if (same_tiles)
        return "it finds the right tiles, in the wrong order. The k-th weighs 1/k more if it "
               "touches a B, so those come as late as they can, and a path may grow from any of "
               "its edges or tiles";
    if (route.count == cheapest.count)
        return "its routes are short enough, but heavier. Check the 1/k for a tile that touches a "
               "B, and that the heuristic never overestimates";
    return NULL;
}

GRADE_HOOKS("hex", .solo_rule = "Mode=path", .make_board = make_board, is_tricky, draw_route,
            route_cause, diamond_cell_of_move)
