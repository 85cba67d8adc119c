// What must hold in a game with an observation. These find the usual mistakes in a new one.
#include "tests/engines/core/fixture.h"

#ifdef OBSERVATION_SIZE
#include "engines/core/observed/symmetry.h"

static Position without_history(const Position *position) {
    Position copy = *position;
    apply_symmetry(&copy, &(Move){0}, 0);
    return copy;
}

// Hashes the result, and where the moves lead under that symmetry.
static uint64_t future_of(const Position *position, int symmetry) {
    Move moves[MAX_MOVES];
    Result result = position_result(position);
    uint64_t future = result == RESULT_NONE || result == RESULT_DRAW
                          ? scramble(result)
                          : result == win_for(position_side(position));
    for (int i = position_moves(position, moves); i-- > 0;) {
        Position child, image;
        position_play(&child, position, moves[i]);
        image = child;
        if (symmetry > 0)
            position_mirror(&image, &child, symmetry);
        future += position_key(&image);
    }
    return future;
}

static void check_observation(const Position *given) {
    static struct { uint64_t key, future; } seen[1 << 16];
    Position position = without_history(given);
    uint64_t key = position_key(&position), future = future_of(&position, 0);
    size_t index = key % COUNT(seen);
    if (seen[index].key == key && seen[index].future != future)
        ck_abort_msg("the observation leaves out something that affects play in %s", fen_of(given));
    seen[index].key = key;
    seen[index].future = future;
}

TEST(positions_that_look_alike_play_alike) {
    visit_random_games(200, 1, check_observation);
}

static void check_symmetries(const Position *given) {
    Position position = without_history(given);
    for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++) {
        Position image = position;
        position_mirror(&image, &position, symmetry);
        image = without_history(&image);
        if (future_of(&image, 0) != future_of(&position, symmetry))
            ck_abort_msg("symmetry %d changes the rules in %s", symmetry, fen_of(given));
    }
}

TEST(a_mirror_image_plays_alike) {
    visit_variants(5, check_symmetries);
}
#endif
