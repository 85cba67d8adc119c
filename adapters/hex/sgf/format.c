// Registers SGF, so that commands which name no game can read and write it.
#include "adapters/hex/sgf/read.h"
#include "adapters/hex/sgf/write.h"

static bool write_record(FILE *out, const json_t *record, const MoveNote *notes, Error *error) {
    HexGame game;
    bool ok = hex_game_from_record(&game, record, error) &&
              sgf_write_game(out, &game, SGF_HEXGUI, notes, error);
    hex_game_free(&game);
    return ok;
}

static const GameFormat SGF = {"sgf",          "hex",         sgf_starts_in,
                               sgf_read_games, sgf_read_line, write_record};
GAME_FORMAT(SGF)
