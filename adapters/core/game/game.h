// The one game loop: the seats, a referee and the clocks.
#pragma once

#include "adapters/core/game/adjudication.h"
#include "adapters/core/game/seats/seat.h"

enum { DEFAULT_MAX_MOVES = 5000 };

typedef struct GameLoop GameLoop;

typedef struct {
    const char *start; // a fen
    Words opening;
    GameSetup seat_setups[2];
    int64_t max_moves;
    void *context;
    void (*on_position)(void *context,
                        const GameLoop *game); // optional: at the start, after each move
    // Optional: sees `seat->answer` before the move is played, and may refuse it by a fault.
    void (*on_answer)(void *context, Seat *seat);
    Adjudication adjudication;
} GameSpec;

struct GameLoop {
    Referee *referee;
    Seat *seats[2]; // the same seat twice, in a game for one
    int seat_count;
    GameSpec spec;

    // The outcome. With RESULT_NONE there was no game, and `detail` is the error.
    Result result;
    Reason reason;
    Error detail;
    json_t *times, *scores, *depths, *nodes; // one entry for each move after the opening
    char *movers; // likewise: '1' or '2', since a side may move twice in a row
    size_t mover_count;
    double cpu_ms[2], thinking_ms[2];
    int64_t moves_made[2];
    const Seat *offender; // whose fault ended the game, or NULL

    bool ready[2], ruling_awaited, started, over;
    int thinking; // the side, or -1
    double clocks[2], cpu_before[2];
    Streaks streaks;
    Timer ending;
    Future outcome;
};

// A GameLoop plays any number of games in turn, with the same referee. It must stay where it is.
void game_init(GameLoop *game, Referee *referee);
void game_free(GameLoop *game);

// `p2` is NULL in a game for one. The future fails if there was no game. It is settled from the
// loop, so its callback may free the seats.
Future *game_start(GameLoop *game, Seat *p1, Seat *p2, const GameSpec *spec);

// Adds the finished game's moves and outcome to a record.
void game_describe(const GameLoop *game, json_t *record);
