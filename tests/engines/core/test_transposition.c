#include "engines/core/search/transposition.h"
#include "tests/engines/core/fixture.h"

TEST(positions_that_share_a_hash_are_told_apart) {
    TTSlot slots[BUCKET_SLOTS] = {0};
    TranspositionTable tt = tt_over(slots, sizeof slots, 0);
    TTEntry entry;
    tt_store(&tt, (TTKey){7, 1}, (TTEntry){.score = 10, .bound = BOUND_EXACT});
    ck_assert(!tt_probe(&tt, (TTKey){7, 2}, &entry));
    tt_store(&tt, (TTKey){7, 2}, (TTEntry){.score = 20, .bound = BOUND_EXACT});
    ck_assert(tt_probe(&tt, (TTKey){7, 1}, &entry));
    ck_assert_int_eq(entry.score, 10);
}
