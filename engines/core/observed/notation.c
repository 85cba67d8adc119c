// The parts of a game's notation that follow from the others.
#include "engines/core/game.h"
#include "protocol/base/text.h"
#include "protocol/os/memory_stream.h"

#ifndef HAS_MOVE_PARSE
Move move_parse(const Position *position, const char *text) {
    Move moves[MAX_MOVES];
    for (int i = position_moves(position, moves); i-- > 0;)
        if (text_same_name(move_text(position, moves[i]).text, text))
            return moves[i];
    return NO_MOVE;
}
#endif

#ifndef HAS_POSITION_DRAW
// The fen, with a line for each row.
void position_draw(FILE *out, const Position *position) {
    MemoryStream *fen = memory_stream_open();
    position_write(fen->file, position);
    for (const char *letter = memory_stream_take(fen); *letter; letter++)
        fputc(*letter == '/' || *letter == ' ' ? '\n' : *letter, out);
    fputc('\n', out);
    memory_stream_close(fen);
}
#endif
