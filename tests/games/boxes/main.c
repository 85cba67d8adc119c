// A fen is like `x.x...xx.... 1 f`: the edges, the first player's boxes, and the side to move.
#include "engines/core/observed/observed.h"
#include "protocol/base/text.h"

OBSERVED_GAME();

bool position_start(Position *position, Error *error) {
    (void)error;
    *position = (Position){0};
    return true;
}

bool position_parse(Position *position, Words fen, Error *error) {
    Grid grid;
    if (!grid_parse(words_take(&fen), ".x", &grid, error))
        return false;
    if (grid.rows != 1 || grid.cols != EDGES || fen.count == 0)
        return fail(error, "expected %d edges and a number of boxes", EDGES);
    *position = (Position){0};
    for (int edge = 0; edge < EDGES; edge++)
        position->drawn |= (grid.cell[0][edge] == 'x') << edge;
    int64_t boxes;
    if (!parse_integer(words_take(&fen), "boxes", 0, closed_boxes(position), &boxes, error))
        return false;
    position->first_boxes = (int)boxes;
    return take_side(&fen, "fs", &position->side, error) && words_end(fen, error);
}

void position_write(FILE *out, const Position *position) {
    for (int edge = 0; edge < EDGES; edge++)
        fputc(".x"[position->drawn >> edge & 1], out);
    fprintf(out, " %d %c", position->first_boxes, "fs"[position->side]);
}

MoveText move_text(const Position *position, Move move) {
    (void)position;
    return (MoveText){{(char)('a' + move)}};
}
