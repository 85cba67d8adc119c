// Writes a Hex game as SGF.
#include <stdlib.h>

#include "adapters/hex/sgf/game.h"
#include "adapters/hex/sgf/syntax.h"

enum { MOVES_IN_A_ROW = 10 };

static const char TAGS[] = "BW";

// HexGui up to 0.9 leaves a swapped stone alone, so from then on its board is the mirror of ours.
static bool ends_exchanged(const HexGame *game, SgfStyle style) {
    return style == SGF_OLD_HEXGUI && hex_game_has_swap(game);
}

static void write_result(FILE *out, const HexGame *game, SgfStyle style) {
    static const char *const HOW[REASON_COUNT] = {
        [REASON_RULES] = "+", [REASON_TIME] = "+T", [REASON_RESIGN] = "+R"};
    int winner = (game->result == RESULT_P2_WIN) ^ ends_exchanged(game, style);
    const char *how = HOW[game->reason] ? HOW[game->reason] : "+F";
    if (game->result == RESULT_DRAW)
        fputs("RE[0]", out);
    else if (game->result != RESULT_NONE)
        fprintf(out, "RE[%c%s]", TAGS[winner], style == SGF_LITTLE_GOLEM ? "" : how);
}

static void write_set_up(FILE *out, const HexGame *game) {
    fputs("\n;", out);
    for (int colour = HEX_BLACK; colour <= HEX_WHITE; colour++) {
        const char *name = colour == HEX_BLACK ? "AB" : "AW";
        for (int row = 0; row < game->start.size; row++) {
            for (int col = 0; col < game->start.size; col++) {
                if (game->start.at[row][col] != hex_symbol(colour))
                    continue;
                sgf_write_property(out, name, hex_cell_name((HexCell){col, row}).text);
                name = "";
            }
        }
    }
    fprintf(out, "PL[%c]", TAGS[game->first_colour]);
}

static HexName move_value(const char *move, int size, SgfStyle style, bool exchanged) {
    HexCell cell;
    Error not_a_cell;
    if (!hex_cell_parse(move, size, &cell, &not_a_cell))
        return style == SGF_LITTLE_GOLEM ? (HexName){"swap"} : (HexName){"swap-pieces"};
    if (style == SGF_LITTLE_GOLEM)
        return (HexName){{(char)('a' + cell.col), (char)('a' + cell.row)}};
    return hex_cell_name(exchanged ? hex_cell_mirrored(cell) : cell);
}

typedef struct {
    FILE *out;
    const HexGame *game;
    SgfStyle style;
    int colour;     // to move
    bool exchanged; // see ends_exchanged
} Writer;

static char tag_of(const Writer *writer, int colour) {
    return TAGS[colour ^ (writer->style == SGF_LITTLE_GOLEM) ^ writer->exchanged];
}

static void write_move(Writer *writer, const char *move) {
    fprintf(writer->out, ";%c[%s]", tag_of(writer, writer->colour),
            move_value(move, writer->game->start.size, writer->style, writer->exchanged).text);
    writer->exchanged |= writer->style == SGF_OLD_HEXGUI && hex_is_swap(move);
    writer->colour = !writer->colour;
}

static void write_note(FILE *out, const MoveNote *note) {
    static const char *const MARKS[] = {[MOVE_SOUND] = "",
                                        [MOVE_INACCURACY] = "DO[]",
                                        [MOVE_MISTAKE] = "BM[1]",
                                        [MOVE_BLUNDER] = "BM[2]"};
    fputs(MARKS[note->mark], out);
    if (note->comment && *note->comment)
        sgf_write_property(out, "C", note->comment);
}

// A move with a variation opens a branch, "(;played ...)(;variation)", that holds the rest of the
// game. So the variations come after the last move, the latest first.
static void write_moves(Writer writer, const MoveNote *notes) {
    const HexGame *game = writer.game;
    Writer *before = allocate(game->moves.count + 1, sizeof *before);
    for (size_t i = 0; i < game->moves.count; i++) {
        before[i] = writer;
        if (notes || (i % MOVES_IN_A_ROW == 0 && writer.style != SGF_LITTLE_GOLEM))
            fputs(notes && notes[i].variation.count > 0 ? "\n(" : "\n", writer.out);
        write_move(&writer, game->moves.at[i]);
        if (notes)
            write_note(writer.out, &notes[i]);
    }
    if (game->reason == REASON_RESIGN && game->result < RESULT_DRAW)
        fprintf(writer.out, ";%c[resign]", tag_of(&writer, game->result == RESULT_P1_WIN));
    for (size_t i = game->moves.count; notes && i-- > 0;) {
        fputs(notes[i].variation.count > 0 ? ")\n(" : "", writer.out);
        for (size_t j = 0; j < notes[i].variation.count; j++)
            write_move(&before[i], notes[i].variation.at[j]);
        fputs(notes[i].variation.count > 0 ? ")" : "", writer.out);
    }
    free(before);
}

bool sgf_write_game(FILE *out, const HexGame *game, SgfStyle style, const MoveNote *notes,
                    Error *error) {
    static const char *const HEADINGS[] = {
        [SGF_HEXGUI] = "AP[Plywood:" PLYWOOD_VERSION "]FF[4]GM[11]CA[UTF-8]",
        [SGF_OLD_HEXGUI] = "AP[HexGui:0.9]FF[4]GM[11]CA[UTF-8]", // which tells what its swap means
        [SGF_LITTLE_GOLEM] = "FF[4]"};
    bool is_set_up = stones_count(&game->start) > 0 || game->first_colour != HEX_BLACK;
    if (is_set_up && style == SGF_LITTLE_GOLEM)
        return fail(error, "Little Golem's form has no set-up positions");
    fprintf(out, "(;%sSZ[%d]", HEADINGS[style], game->start.size);
    sgf_write_property(out, "PB", game->names.at[0]);
    sgf_write_property(out, "PW", game->names.at[1]);
    write_result(out, game, style);
    if (is_set_up)
        write_set_up(out, game);
    write_moves((Writer){out, game, style, game->first_colour}, notes);
    fputs(")\n", out);
    return true;
}

bool sgf_write_record(FILE *out, const json_t *record, const MoveNote *notes, Error *error) {
    HexGame game;
    bool ok = hex_game_from_record(&game, record, error) &&
              sgf_write_game(out, &game, SGF_HEXGUI, notes, error);
    hex_game_free(&game);
    return ok;
}
