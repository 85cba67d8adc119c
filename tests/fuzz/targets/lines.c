// Every parser of a single line that needs no session: the driver's end of the protocol, and the
// hosts' boards, moves and phrases.
#include <stdlib.h>

#include "adapters/clobber/wire.h"
#include "adapters/core/cli/shell.h"
#include "adapters/gobblet/phrases.h"
#include "adapters/hex/stones.h"
#include "adapters/kalah/board.h"
#include "protocol/client/driver.h"
#include "tests/fuzz/fuzz.h"

static void read_as_reply(const char *line, Dialect dialect) {
    Reply reply = reply_parse(line, dialect);
    Info info = info_none();
    Option option;
    Error error;
    int64_t value;
    info_parse(reply.words, dialect, &info);
    info_write(fuzz_sink(), &info, dialect);
    if (option_parse(reply.words, &option)) {
        option_parse_value(&option, "7", &value, &error);
        option_free(&option);
    }
    reply_free(&reply);
}

static void read_as_board(const char *line, const char *before) {
    Error error;
    WireBoard wire = {0};
    WireMove move;
    if (wire_read_state(&wire, line, before, (Symbols){"WR", '.'}, &error))
        wire_fen(&wire);
    if (wire_read_move(line, &move))
        wire_move_named(wire_move_name(move).text);
    KalahBoard kalah;
    if (kalah_board_from_kgp(line, &kalah, &error) ||
        kalah_board_from_mankalah(line, &kalah, &error))
        free(kalah_board_fen(&kalah, 0, false));
    Stones stones;
    int side;
    if (stones_from_fen(line, &stones, &side, &error))
        free(stones_fen(&stones, side));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Phrases phrases;
    phrases_fill(&phrases);
    Words lines = fuzz_lines(data, size), words = {0};
    const char *line = lines.at[lines.count - 1];
    Error error;
    read_as_reply(line, DIALECT_UGI);
    read_as_reply(line, DIALECT_UCI);
    read_as_board(line, lines.at[0]);
    if (*line == '>') // regular expressions are slow, so they get only some of the inputs
        phrases_result(line, phrases_read(&phrases, line + 1).side == 1);
    shell_split(line, &words, &error);
    words_clear(&words);
    words_clear(&lines);
    return 0;
}
