#include "engines/core/observed/symmetry.h"

static Position image_of(const Position *position, int symmetry) {
    Position image = *position;
    if (symmetry > 0)
        position_mirror(&image, position, symmetry);
#ifdef DRAW_BY_REPETITION
    image.history = (RepetitionHistory){0};
#endif
    return image;
}

// The image of a move is the one that leads to the image of its result.
void apply_symmetry(Position *position, Move *move, int symmetry) {
    Position original = image_of(position, 0), child;
    *position = image_of(&original, symmetry);
    if (symmetry == 0)
        return;
    position_play(&child, &original, *move);
    child = image_of(&child, symmetry);
    uint64_t wanted = position_key(&child);
    Move moves[MAX_MOVES];
    for (int i = position_moves(position, moves); i-- > 0;) {
        position_play(&child, position, moves[i]);
        *move = moves[i];
        if (position_key(&child) == wanted)
            return;
    }
    fprintf(stderr, "position_mirror: symmetry %d changes the rules in this position: ", symmetry);
    position_write(stderr, &original);
    fputc('\n', stderr);
    exit(STATUS_FAILED);
}

uint64_t least_key(const Position *position) {
    uint64_t least = UINT64_MAX;
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        Position image = image_of(position, symmetry);
        if (position_side(&image) == position_side(position) && position_key(&image) < least)
            least = position_key(&image);
    }
    return least;
}

void first_image(Position *image, const Position *position) {
    for (int symmetry = 1; symmetry <= SYMMETRIES; symmetry++) {
        *image = image_of(position, symmetry % SYMMETRIES);
        if (position_side(image) == position_side(position))
            return;
    }
}
