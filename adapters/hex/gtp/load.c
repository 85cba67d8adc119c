// GTP's `loadsgf`.
#include <stdlib.h>

#include "adapters/hex/gtp/session.h"
#include "adapters/hex/sgf/game.h"
#include "config/textfile.h"

static bool read_game(const char *path, HexGame *game, Error *error) {
    TextFile file;
    if (text_equal(path, "-"))
        return fail(error, "standard input is for commands");
    if (!textfile_open(&file, path, error))
        return false;
    char *text = textfile_rest(&file);
    bool ok = text ? sgf_read_first_game(text, game, error) : fail(error, "%s", file.problem);
    free(text);
    textfile_close(&file);
    return ok || fail(error, "%s: %s", path, error->text);
}

// GTP has no set-up, so its stones are played. A pass then gives the turn to the right colour.
static bool play_set_up(GtpHistory *history, const HexGame *game, Error *error) {
    for (int row = 0; row < history->size; row++)
        for (int col = 0; col < history->size; col++)
            if (game->start.at[row][col] != HEX_EMPTY)
                history->steps[history->count++] = (Step){
                    STEP_STONE, game->start.at[row][col] == hex_symbol(HEX_WHITE), {col, row}};
    return gtp_history_next_colour(history) == game->first_colour ||
           gtp_history_play(history, !game->first_colour, "pass", error);
}

// The controller has read the file too, so after a swap of sides the board must be the file's.
static bool play_moves(GtpHistory *history, const HexGame *game, size_t count, Error *error) {
    bool mirrored = false;
    for (size_t i = 0; i < count && i < game->moves.count; i++) {
        HexName move = game->exchanged ? (HexName){"swap-sides"} : (HexName){"swap-pieces"};
        HexCell cell;
        if (hex_cell_parse(game->moves.at[i], history->size, &cell, error))
            move = hex_cell_name(mirrored ? hex_cell_mirrored(cell) : cell);
        else
            mirrored = game->exchanged;
        if (!gtp_history_play(history, gtp_history_next_colour(history), move.text, error))
            return false;
    }
    return true;
}

bool gtp_load(const char *path, int64_t before_move, GtpHistory *history, Error *error) {
    HexGame game = {0};
    bool ok = read_game(path, &game, error);
    if (ok && game.shortened && before_move != NO_LIMIT)
        ok = fail(error, "a game with a set-up or a move out of turn can be loaded only whole");
    *history = (GtpHistory){game.start.size};
    size_t count = before_move == NO_LIMIT ? game.moves.count : (size_t)max64(before_move - 1, 0);
    ok = ok && play_set_up(history, &game, error) && play_moves(history, &game, count, error);
    hex_game_free(&game);
    return ok;
}
