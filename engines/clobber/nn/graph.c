#include "nn/graph.h"

#include <math.h>

// The large groups on a board with an empty border, where a square is a cell's number. The largest
// is that for one column of 128.
enum { SQUARES = 2 * (MAX_CELLS + 2) + 2 };

typedef struct {
    int cols, ring[RING];        // from a square to its neighbours, clockwise from the north
    uint8_t digits[2][SQUARES];  // of a pattern, as each side sees them
    uint8_t stones[2][SQUARES];  // each side's, by their numbers in the graph
    uint16_t patterns[SQUARES];  // 0 where there is no stone
    uint16_t squares[MAX_CELLS]; // of the stones
} Grid;

static int square_of(const Grid *grid, int cell) {
    return cell + row_of(cell, grid->cols) + grid->cols + 2;
}

static void place_stones(Grid *grid, const Position *large, Graph *graph) {
    int up = large->cols + 1, count = 0;
    *grid = (Grid){large->cols, {up, up + 1, 1, 1 - up, -up, -up - 1, -1, up - 1}};
    memset(grid->stones, NO_STONE, sizeof grid->stones);
    for (int side = WHITE; side <= BLACK; side++)
        FOR_EACH_WIDE_BIT (cell, large->stones[side]) {
            int square = square_of(grid, cell);
            grid->digits[side][square] = 1;
            grid->digits[!side][square] = 2;
            grid->stones[side][square] = (uint8_t)count;
            grid->squares[count++] = (uint16_t)square;
        }
    graph->stone_count = count;
    graph->own_count = count_wide(large->stones[WHITE]);
}

static void find_patterns(Grid *grid, const Graph *graph) {
    for (int i = 0; i < graph->stone_count; i++) {
        const uint8_t *digits = grid->digits[i >= graph->own_count] + grid->squares[i];
        int pattern = 0;
        for (int place = RING - 1; place >= 0; place--)
            pattern = 3 * pattern + digits[grid->ring[place]];
        grid->patterns[grid->squares[i]] = (uint16_t)pattern;
    }
}

static void link_stones(const Grid *grid, Graph *restrict graph) {
    for (int i = 0; i < graph->stone_count; i++) {
        Stone *stone = &graph->stones[i];
        int square = grid->squares[i], side = i >= graph->own_count;
        stone->features[ITSELF] = pattern_views[grid->patterns[square]][ITSELF];
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int next = square + grid->ring[2 * direction];
            stone->features[direction] = pattern_views[grid->patterns[next]][direction ^ 2];
            stone->neighbours[FRIENDS][direction] = grid->stones[side][next];
            stone->neighbours[ENEMIES][direction] = grid->stones[!side][next];
        }
    }
}

// A small group that is not ups and a nimber has a range of weights, which a move there decides.
static void summarise(const Sum *sum, Graph *graph) {
    int widest = 0, total = 0;
    for (int i = 0; i < sum->part_count; i++) {
        FormInfo info = form_info(&tablebase.forms, sum->parts[i]);
        widest = max(widest, info.most - info.least);
        total += info.most - info.least;
    }
    float scale = 1 / sqrtf(6 + (float)graph->stone_count), ups = (float)sum_weight(sum) / 2;
    float summary[SUMMARY] = {2 * scale,
                              4 * scale * ups,
                              fminf(fmaxf(ups, -2), 2),
                              sum->star == 1,
                              scale * (float)widest,
                              scale * (float)total,
                              2 * scale * (float)sum->part_count,
                              (float)min(sum->large_count, 4) / 2};
    memcpy(graph->summary, summary, sizeof summary);
    graph->scale = scale;
}

// Also true of a large group, which gets here only if its opposite has cancelled it.
static bool is_zero(const Sum *small) {
    return !small->ups && !small->star && !small->part_count;
}

static int kind_of(const Position *board, Cells group, const Sum *before, Move move) {
    if (is_zero(before))
        return IDLE;
    Position child;
    position_play(&child, board, move);
    Sum after = sum_of_stones(&child, group);
    int gain = clamp(sum_weight(&after) - sum_weight(before), -MOST_GAIN, MOST_GAIN);
    return FIRST_GAIN + 2 * (MOST_GAIN + gain) + is_zero(&after);
}

static int moves_within(Position board, Cells stones, Move *moves) {
    board.stones[WHITE] &= stones;
    board.stones[BLACK] &= stones;
    return position_moves(&board, moves);
}

static void add_small_moves(const Position *board, Cells small, Graph *graph, Move *moves) {
    for (Cells live = movers(board, WHITE) & small, group; live; live &= ~group) {
        group = group_holding(board, live & -live, small);
        Sum before = sum_of_stones(board, group);
        int first = graph->arc_count;
        graph->arc_count += moves_within(*board, group, moves + first);
        for (int i = first; i < graph->arc_count; i++)
            graph->arcs[i] =
                (Arc){NO_STONE, NO_STONE, (uint8_t)kind_of(board, group, &before, moves[i])};
    }
}

static void add_large_moves(const Grid *grid, const Position *large, Graph *graph, Move *moves) {
    graph->arc_count = position_moves(large, moves);
    for (int i = 0; i < graph->arc_count; i++) {
        uint8_t from = grid->stones[WHITE][square_of(grid, moves[i] / DIRECTIONS)];
        graph->arcs[i] =
            (Arc){from, graph->stones[from].neighbours[ENEMIES][moves[i] % DIRECTIONS]};
    }
}

void graph_of(const Position *position, const Sum *sum, Graph *graph, Move *moves) {
    Position board = seen_by_mover(position);
    Grid grid;
    place_stones(&grid, &sum->large, graph);
    find_patterns(&grid, graph);
    link_stones(&grid, graph);
    summarise(sum, graph);
    add_large_moves(&grid, &sum->large, graph, moves);
    add_small_moves(&board, all_stones(&board) ^ all_stones(&sum->large), graph, moves);
}
