// SGF, from its syntax to a game.
#include <stdlib.h>

#include "adapters/hex/sgf/game.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    SgfCursor cursor = {text, 1};
    for (bool ok = true; ok && sgf_find_game(&cursor);) {
        SgfMainLine line = {0};
        HexGame game = {0};
        Error error;
        int line_at_fault;
        ok = sgf_read_main_line(&cursor, &line, &error) &&
             sgf_read_game(&line, &game, &line_at_fault, &error);
        hex_game_free(&game);
        sgf_main_line_free(&line);
    }
    free(text);
    return 0;
}
