#include <math.h>

#include "engines/core/search/time_manager.h"
#include "tests/check_main.h"

TEST(the_clock_never_allows_the_whole_limit) {
    for (int64_t limit = 0; limit < 100000; limit = 2 * limit + 1) {
        Limits fixed = limits_none(), clocked = limits_none();
        fixed.movetime = clocked.time[1] = limit;
        clocked.increment[1] = 5000;
        clocked.movestogo = limit % 3;
        double ceiling = limit > 20 ? (double)limit - 10 : (double)limit / 3;
        ck_assert_double_le(time_allowance(&fixed, 1, 20, 10).most, ceiling);
        ck_assert_double_le(time_allowance(&clocked, 1, 20, 10).most, ceiling);
    }
}

TEST(pondering_counts_against_a_share_of_the_clock_but_not_a_movetime) {
    Allowance left = time_after_pondering((Allowance){100, 200}, 150);
    ck_assert(left.aim == 0 && left.most == 50);
    ck_assert(time_after_pondering((Allowance){INFINITY, 200}, 150).most == 200);
}
