// Follows a game on the manager's word. The referee holds the game, stack heights and all.
#include <ctype.h>
#include <string.h>

#include "adapters/gobblet/gobblet_client.h"

enum { SIDE_LENGTH = 4, CELLS = 16, STACKS = 3, SIZES = 4, FEN_SIZE = 128 };

// A fen, taken apart.
typedef struct {
    char piles[CELLS][SIZES + 1], heights[2][STACKS + 1];
    int side;
} Position;

static Position position_of(const Situation *situation) {
    Position position = {.side = situation->side};
    const char *at = situation->fen;
    for (int cell = 0; cell < CELLS; cell++) {
        int length = (int)strcspn(at, ",/ ");
        snprintf(position.piles[cell], SIZES + 1, "%.*s", *at == '-' ? 0 : length, at);
        at += length + 1;
    }
    memcpy(position.heights[0], at, STACKS);
    memcpy(position.heights[1], at + STACKS + 1, STACKS);
    return position;
}

static void write_fen(const Position *position, char fen[FEN_SIZE]) {
    for (int cell = 0; cell < CELLS; cell++) {
        const char *gap = cell == 0 ? "" : cell % SIDE_LENGTH ? "," : "/";
        fen = stpcpy(stpcpy(fen, gap), position->piles[cell][0] ? position->piles[cell] : "-");
    }
    sprintf(fen, " %s %s %c", position->heights[0], position->heights[1], "wb"[position->side]);
}

// -1 unless the two digits are a row and a column of the board.
static int cell_at(const char *digits) {
    return strspn(digits, "1234") < 2 ? -1 : SIDE_LENGTH * (digits[0] - '1') + digits[1] - '1';
}

// Takes up the mover's piece, and returns its letter; or 0 if the mover has none there. A manager
// may number the stacks otherwise than we do, so an empty one stands for the tallest.
static char lift(Position *position, const char *move) {
    char *heights = position->heights[position->side];
    if (move[0] == '5' + position->side && strchr("123", move[1])) {
        char *height = &heights[move[1] - '1'];
        for (int stack = 0; heights[move[1] - '1'] == '0' && stack < STACKS; stack++)
            height = heights[stack] > *height ? &heights[stack] : height;
        return *height == '0' ? '\0' : (char)("Aa"[position->side] + --*height - '0');
    }
    if (cell_at(move) < 0 || !position->piles[cell_at(move)][0])
        return '\0';
    char *top = strchr(position->piles[cell_at(move)], '\0') - 1, piece = *top;
    *top = '\0';
    return (islower(piece) != 0) == position->side ? piece : '\0';
}

// A piece that is too small for its cell has no fen, so then only the turn passes.
static bool force_move(const Situation *situation, const char *move, char fen[FEN_SIZE]) {
    Position position = position_of(situation);
    int target = cell_at(move + 2);
    char piece = lift(&position, move);
    if (!piece || target < 0 || target == cell_at(move))
        return false;
    size_t height = strlen(position.piles[target]);
    if (height == 0 || tolower(position.piles[target][height - 1]) < tolower(piece))
        position.piles[target][height] = piece;
    else
        position = position_of(situation);
    position.side = !position.side;
    write_fen(&position, fen);
    return true;
}

bool follow_from_here(Referee *referee, Error *error) {
    print_warning("the manager plays on after a threefold repetition, so we do too");
    return await(referee_set(referee, referee_situation(referee)->fen, (Words){0}), error);
}

bool follow_move(Referee *referee, const char *move, Error *error) {
    const Situation *situation = referee_situation(referee);
    char fen[FEN_SIZE];
    if (!situation_legal(situation, move) && !force_move(situation, move, fen))
        return fail(error, "the side to move has no piece for %s", move);
    if (situation->result == RESULT_DRAW)
        return follow_from_here(referee, error) && follow_move(referee, move, error);
    if (situation_legal(situation, move))
        return await(referee_play(referee, move), error);
    print_warning("the manager relayed %s, which our rules refuse; playing on from %s", move, fen);
    return await(referee_set(referee, fen, (Words){0}), error);
}
