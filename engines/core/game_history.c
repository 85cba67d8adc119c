#include "engines/core/game_history.h"

GameHistory *game_history_start(const Words *fen, Error *error) {
    GameHistory *history = allocate(1, sizeof *history);
    if (fen ? position_parse(&history->position, *fen, error)
            : position_start(&history->position, error))
        return history;
    if (fen)
        error_set(error, "fen '%.60s': %s", fen->count ? fen->at[0] : "", error->text);
    free(history);
    return NULL;
}

static void take_back_to(GameHistory *history, const GameHistory *kept) {
    while (history != kept) {
        GameHistory *before = history->before;
        free(history);
        history = before;
    }
}

void game_history_free(GameHistory *history) {
    take_back_to(history, NULL);
}

Move legal_move_named(const Position *position, const char *text, Error *error) {
    Move moves[MAX_MOVES], move = move_parse(position, text);
    int count = position_moves(position, moves);
    for (int i = 0; i < count; i++)
        if (moves[i] == move)
            return move;
    error_set(error, "illegal move '%.60s'%s", text,
              count == 0        ? ": the game is over"
              : move == NO_MOVE ? ": not a move on this board"
                                : "");
    return NO_MOVE;
}

bool game_history_play(GameHistory **history, Words moves, Error *error) {
    GameHistory *last = *history;
    for (size_t i = 0; i < moves.count; i++) {
        Move move = legal_move_named(&last->position, moves.at[i], error);
        if (move == NO_MOVE) {
            take_back_to(last, *history);
            return false;
        }
        GameHistory *next = must_exist(malloc(sizeof *next));
        next->before = last;
        position_play(&next->position, &last->position, move);
        last = next;
    }
    *history = last;
    return true;
}
