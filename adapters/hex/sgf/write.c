// Writes a HexGame as SGF.
#include "adapters/hex/sgf/game.h"
#include "protocol/base/text.h"

enum { MOVES_IN_A_ROW = 10 };

static const char TAGS[] = "BW";

// HexGui up to 0.9 leaves a swapped stone alone, so from then on its board is the mirror of ours.
static bool ends_exchanged(const HexGame *game, SgfStyle style) {
    return style == SGF_OLD_HEXGUI && words_index(game->moves, "swap") >= 0;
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

static void write_moves(FILE *out, const HexGame *game, SgfStyle style) {
    bool reversed = style == SGF_LITTLE_GOLEM, exchanged = false;
    int colour = game->first_colour;
    for (size_t i = 0; i < game->moves.count; i++, colour = !colour) {
        const char *move = game->moves.at[i];
        fprintf(out, "%s;%c[%s]", i % MOVES_IN_A_ROW || reversed ? "" : "\n",
                TAGS[colour ^ reversed ^ exchanged],
                move_value(move, game->start.size, style, exchanged).text);
        exchanged |= style == SGF_OLD_HEXGUI && hex_is_swap(move);
    }
    int loser = game->result == RESULT_P1_WIN;
    if (game->reason == REASON_RESIGN && game->result < RESULT_DRAW)
        fprintf(out, ";%c[resign]", TAGS[loser ^ reversed ^ exchanged]);
}

bool sgf_write_game(FILE *out, const HexGame *game, SgfStyle style, Error *error) {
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
    write_moves(out, game, style);
    fputs(")\n", out);
    return true;
}
