// The option Level: weaker play for people.
#include "engines/core/search/search.h"

void level_weaken(Search *search, int level) {
    static const struct {
        int depth, percent_overlooked;
    } LEVELS[FULL_STRENGTH] = {{0, 0},  {1, 80}, {1, 60}, {2, 45}, {3, 32},
                               {4, 22}, {5, 14}, {6, 8},  {8, 3},  {10, 1}};
    if (search->limits.depth == NO_LIMIT || search->limits.depth > LEVELS[level].depth)
        search->limits.depth = LEVELS[level].depth;
    int kept = 0, surely_seen = random_below(search->random, search->move_count);
    bool is_random =
        GAME.random_move_rate > 0 &&
        random_below(search->random, 100) < GAME.random_move_rate * (FULL_STRENGTH - level);
    int overlooked = is_random ? 100 : LEVELS[level].percent_overlooked;
    for (int i = 0; i < search->move_count; i++)
        if (i == surely_seen || random_below(search->random, 100) >= overlooked)
            search->moves[kept++] = search->moves[i];
    search->move_count = kept;
}
