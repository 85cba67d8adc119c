// A fen is like `h8 i9 f`: the two rooks, and the side to move. A move is like `h8h7`, or `pass`.
#include "engines/core/observed/observed.h"

OBSERVED_GAME(.title = "Chase");

bool position_start(Position *position, Error *error) {
    (void)error;
    *position = (Position){{CELLS - SIZE - 2, CELLS - 1}};
    return true;
}

bool position_parse(Position *position, Words fen, Error *error) {
    *position = (Position){0};
    for (int side = 0, col, row; side < 2; side++) {
        const char *rest = fen.count ? cell_name_parse(words_take(&fen), &col, &row) : NULL;
        if (!rest || *rest || col >= SIZE || row >= SIZE)
            return fail(error, "expected two cells");
        position->cells[side] = SIZE * row + col;
    }
    return take_side(&fen, "fs", &position->side, error) && words_end(fen, error);
}

static char *write_cell(char *text, int cell) {
    return cell_name_write(text, cell % SIZE, cell / SIZE);
}

void position_write(FILE *out, const Position *position) {
    char names[2][4];
    write_cell(names[0], position->cells[0]);
    write_cell(names[1], position->cells[1]);
    fprintf(out, "%s %s %c", names[0], names[1], "fs"[position->side]);
}

MoveText move_text(const Position *position, Move move) {
    (void)position;
    MoveText name = {"pass"};
    if (move != PASS)
        write_cell(write_cell(name.text, move / CELLS), move % CELLS);
    return name;
}
