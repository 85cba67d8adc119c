#include "adapters/labyrinth/sim_board.h"

#include <ctype.h>
#include <string.h>

#include "adapters/core/io/text/text_builder.h"
#include "protocol/base/text.h"

const Measure LABYRINTH_MEASURE = {.cost = "Cost", .nodes = "Nodes"};

// The brackets mark the last move on a printed board, which can then be pasted back.
static void write_row(FILE *out, const char *line) {
    for (; *line; line++)
        if (!strchr(" \t,[]", *line))
            fputc(toupper((unsigned char)*line), out);
}

static bool any_has(Words lines, const char *symbols) {
    for (size_t i = 0; i < lines.count; i++)
        if (strpbrk(lines.at[i], symbols))
            return true;
    return false;
}

// Moves have none of a board's symbols, and `position`, `fen` and `moves` have letters that it
// lacks.
bool maze_is_board(Words lines) {
    return any_has(lines, ".#D") && !any_has(lines, "fnov");
}

static bool has_blank_between_all_cells(const char *row) {
    for (size_t i = 0; row[i]; i++)
        if ((row[i] == ' ') != (i % 2 == 1))
            return false;
    return true;
}

// Blanks only separate cells. On a board without a '.', irregular ones were meant as free cells.
static bool has_blank_cells(Words lines) {
    bool spaced = any_has(lines, " "), irregular = false;
    for (size_t i = 0; i < lines.count; i++)
        irregular |= strlen(lines.at[i]) != strlen(lines.at[0]) ||
                     (spaced && !has_blank_between_all_cells(lines.at[i]));
    return irregular && !any_has(lines, ".,[");
}

char *maze_read(Words lines, Error *error) {
    if (lines.count == 1 && strchr(lines.at[0], '/'))
        return text_format(strchr(lines.at[0], ' ') ? "%s" : "%s A", lines.at[0]);
    if (has_blank_cells(lines)) {
        error_set(error, "the rows are uneven; blanks are ignored, so write each free cell as '.'");
        return NULL;
    }
    TextBuilder builder;
    FILE *out = text_begin(&builder);
    for (size_t row = 0; row < lines.count; row++) {
        write_row(out, lines.at[row]);
        fputs(row + 1 < lines.count ? "/" : " A", out);
    }
    return text_end(&builder);
}

char *maze_random(Referee *referee, int64_t seed, Error *error) {
    referee_seed_board(referee, seed);
    return await(referee_set(referee, NULL, (Words){0}), error)
               ? text_copy(referee_situation(referee)->fen)
               : NULL;
}
