// What `plywood grade` says of Clobber's moves.
#include "adapters/clobber/wire.h"
#include "adapters/commands/grade/hooks.h"

enum { UP = 1, DOWN = 2, LEFT = 4, RIGHT = 8 };

static const Theme THEMES[] = {
    {NULL, "a move to a higher row: check that all of those are generated"},
    {NULL, "a move to a lower row: check that all of those are generated"},
    {NULL, "a move to a lower column: check that all of those are generated"},
    {NULL, "a move to a higher column: check that all of those are generated"},
};

static unsigned themes_of(const char *fen, const char *name, const Situation *after) {
    (void)fen, (void)after;
    WireMove move = wire_move_named(name);
    if (move.to_row != move.from_row)
        return move.to_row > move.from_row ? UP : DOWN;
    return move.to_col > move.from_col ? RIGHT : LEFT;
}

static void write_call(FILE *out, const char *fen, const char *played, const char *right) {
    fprintf(out, "As rows and columns from 0, %s sent \"%s\", not \"%s\".\n",
            SIDE_WORDS[wire_read_fen(fen).side], wire_move_text(wire_move_named(played)).text,
            wire_move_text(wire_move_named(right)).text);
}

GRADE_HOOKS("clobber", THEME_TABLE(THEMES), themes_of, write_call, .needs_warm_up = true)
