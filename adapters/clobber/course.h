// The course's settings, from its `tournament.txt` and `clobber.txt`: lines of KEY=VALUE.
#pragma once

#include "adapters/clobber/wire.h"
#include "adapters/core/cli/flags.h"
#include "adapters/core/submissions/submission_type.h"

enum { COURSE_PORT = 32101, COURSE_SECONDS = 360, COURSE_COLS = 5 };

#define COURSE_SYMBOLS ((Symbols){{'W', 'R'}, '.'})
#define HUMAN_MARK "human" // the moderator gives a nickname with this in it another clock

typedef struct {
    const char *host;
    int64_t port, clients, games, consecutive_wins;
    int64_t rows, cols; // 0 unless given
    Symbols symbols;
    double init_time, move_time, max_move_time, game_time, human_time; // seconds
    int64_t warnings;

    // From the command line.
    Words paths;
    Pairs overrides;
    Words texts;
} Course;

// Rows for a table of flags.
// clang-format off
#define COURSE_FLAGS(course)                                                                       \
    {"course", "PATH", "the course's config folder, or one of its files; may repeat",              \
     CALL_FLAG(&(course)->paths, add_word)},                                                       \
    {"set", "KEY=VALUE...", "override the course's keys, as in GAMETIME=60",                       \
     GROUP_FLAG(&(course)->overrides, add_pair)}
// clang-format on

// Notes the course's files that are given as `--config`, and returns the other arguments.
Words course_take_configs(Course *course, Words arguments);

// Sets the assignment's values, with `seconds` on each clock; then reads the files and overrides.
bool course_load(Course *course, double seconds, Error *error);
void course_free(Course *course);

// In submission.c. What students hand in: one Java client of the moderator.
extern const SubmissionType CLOBBER_SUBMISSION;

// The start of a game under these rules. A client is told its size before it is started.
WireBoard clobber_board_of(const Pairs *rules);
