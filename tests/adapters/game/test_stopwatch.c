// With no process to read, the stopwatch keeps the reading that a test gives it.
#include <math.h>

#include "adapters/core/game/seats/stopwatch.h"
#include "tests/check_main.h"

static double cpu_of_a_move(double unread, double reading) {
    Stopwatch watch = {.cpu = 100, .unread = unread};
    stopwatch_start(&watch, NULL, WALL_CLOCK, INFINITY);
    watch.cpu = reading;
    return stopwatch_cpu_ms(&watch, NULL);
}

TEST(quick_moves_since_the_last_reading_are_not_charged_to_this_one) {
    ck_assert_double_eq(cpu_of_a_move(0, 130), 30);
    ck_assert_double_eq(cpu_of_a_move(8, 130), 22);
    ck_assert_double_eq(cpu_of_a_move(8, 103), 0);
}

TEST(after_longer_thinking_a_move_starts_with_a_fresh_reading) {
    ck_assert_double_eq(cpu_of_a_move(50, 130), 30);
}
