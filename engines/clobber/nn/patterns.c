#include "nn/patterns.h"

uint16_t pattern_views[PATTERNS][VIEWS];

static const int POWERS[RING] = {1, 3, 9, 27, 81, 243, 729, 2187};

// Where a place on the ring goes in one of the square's eight symmetries.
static int place_in(int image, int place) {
    return ((image & 4 ? RING - place : place) + 2 * image) % RING;
}

static void number_view(const int ring[RING], int view, int feature) {
    for (int image = 0; image < 8; image++) {
        int pattern = 0;
        for (int place = 0; place < RING; place++)
            pattern += ring[place] * POWERS[place_in(image, place)];
        pattern_views[pattern][view == ITSELF ? view : place_in(image, 2 * view) / 2] =
            (uint16_t)feature;
    }
}

// A stone in a corner that touches no neighbour makes no difference.
static int without_loose_corners(const int ring[RING], int pattern) {
    for (int corner = 1; corner < RING; corner += 2)
        if (!ring[corner - 1] && !ring[(corner + 1) % RING])
            pattern -= ring[corner] * POWERS[corner];
    return pattern;
}

void patterns_init(void) {
    int ring[RING], features = 0;
    for (int pattern = 0; pattern < PATTERNS; pattern++) {
        for (int place = 0, rest = pattern; place < RING; place++, rest /= 3)
            ring[place] = rest % 3;
        int plain = without_loose_corners(ring, pattern);
        for (int view = 0; view < VIEWS; view++)
            if (plain != pattern)
                pattern_views[pattern][view] = pattern_views[plain][view];
            else if (!pattern_views[pattern][view] && (view == ITSELF || ring[2 * view]))
                number_view(ring, view, ++features);
    }
}
