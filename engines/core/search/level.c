#include "engines/core/search/level.h"

void level_weaken(Search *search, int level) {
    static const struct {
        int depth, percent_overlooked;
    } LEVELS[FULL_STRENGTH] = {{0, 0},  {1, 80}, {1, 60}, {2, 45}, {3, 32},
                               {4, 22}, {5, 14}, {6, 8},  {8, 3},  {10, 1}};
    if (search->limits.depth == NO_LIMIT || search->limits.depth > LEVELS[level].depth)
        search->limits.depth = LEVELS[level].depth;
    int kept = 0, surely_seen = random_below(search->random, search->move_count);
    bool slips = GAME.slips_per_level > 0 &&
                 random_below(search->random, 100) < GAME.slips_per_level * (FULL_STRENGTH - level);
    int overlooked = slips ? 100 : LEVELS[level].percent_overlooked;
    for (int i = 0; i < search->move_count; i++)
        if (i == surely_seen || random_below(search->random, 100) >= overlooked)
            search->moves[kept++] = search->moves[i];
    search->move_count = kept;
}
