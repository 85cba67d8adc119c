// The games that decide whether a new net replaces the best one.
#include "engines/core/train/trainer.h"

// A library holds one net, so the rival is the `match_move` of another copy.
typedef Move (*Mover)(const Position *position, int nodes, Memory *memory);

Move match_move(const Position *position, int nodes, Memory *memory) {
    Random random = random_seeded(0);
    Search search;
    search_init(&search, position, memory, &random);
    search.limits.nodes = nodes;
    MATCH_SEARCH(&search);
    return search.result.best;
}

// Returns the half points of `side`. A game that goes on too long is a draw.
static int play_game(Position *line, int side, int nodes, Mover rival) {
    Memory memories[2] = {memory_for(2), memory_for(2)};
    int ply = 0;
    for (; ply < LONGEST_GAME && position_result(&line[ply]) == RESULT_NONE; ply++) {
        bool is_ours = position_side(&line[ply]) == side;
        Move move = (is_ours ? match_move : rival)(&line[ply], nodes, &memories[is_ours]);
        position_play(&line[ply + 1], &line[ply], move);
    }
    memory_release(&memories[0]);
    memory_release(&memories[1]);
    Result result = position_result(&line[ply]);
    return 1 + (result == win_for(side)) - (result == win_for(!side));
}

// Plays both sides of an opening.
int match_round(const char *fen, int nodes, Mover rival) {
    Position line[LONGEST_GAME + 1];
    if (!trainer_parse(fen, line))
        return FAILED;
    return play_game(line, 0, nodes, rival) + play_game(line, 1, nodes, rival);
}
