// The files that people write: INI, the Clobber course's settings, and typed boards.
#include <stdlib.h>

#include "adapters/clobber/course.h"
#include "adapters/hex/sim_board.h"
#include "adapters/labyrinth/sim_board.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    Config config;
    fuzz_file(data, size);
    config_load(&config, "./input", &error);
    config_free(&config);

    Course course = {0};
    words_append(&course.paths, "input");
    course_load(&course, 60, &error);
    course_free(&course);

    Words lines = fuzz_lines(data, size);
    char *fen = diamond_read(lines, &error);
    if (fen)
        diamond_draw(fuzz_sink(), fen, NULL);
    free(fen);
    free(maze_read(lines, &error));
    words_clear(&lines);
    return 0;
}
