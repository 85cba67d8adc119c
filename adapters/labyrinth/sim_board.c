#include "adapters/labyrinth/sim_board.h"

#include <ctype.h>
#include <string.h>

#include "adapters/io/text_builder.h"
#include "protocol/base/text.h"

const Measure LABYRINTH_MEASURE = {.cost = "Cost", .nodes = "Nodes"};

// The brackets mark the last move on a printed board, which can then be pasted back.
static void write_row(FILE *out, const char *line) {
    for (; *line; line++)
        if (!strchr(" \t,[]", *line))
            fputc(toupper((unsigned char)*line), out);
}

char *maze_read(Words lines, Error *error) {
    (void)error;
    if (lines.count == 1 && strchr(lines.at[0], '/'))
        return text_format(strchr(lines.at[0], ' ') ? "%s" : "%s A", lines.at[0]);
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
    return referee_set_now(referee, NULL, (Words){0}, error)
               ? text_copy(referee_situation(referee)->fen)
               : NULL;
}
