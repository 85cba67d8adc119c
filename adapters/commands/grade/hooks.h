// What a game's folder may tell the grader. It only chooses positions and words the feedback: every
// verdict is the engine's. A game with no hooks is graded from its engine alone.
#pragma once

#include <stdio.h>

#include "adapters/core/game/referee.h"
#include "adapters/core/io/keymap.h"

// A kind of move that programs get wrong, such as a capture. A set of themes has a bit for each.
typedef struct {
    const char *label; // after such a move in a line, or NULL
    const char *cause; // completes "every failure needs ..."
} Theme;

typedef struct GradeHooks {
    const char *game;

    // For `search`.
    const char *search_rule; // NAME=VALUE, without which an evaluation could change a result
    // Returns a fen like `start`, for the caller to free. By default random games give positions.
    char *(*make_endgame)(const char *start, uint64_t *random);
    const Theme *themes;
    size_t theme_count;
    unsigned (*themes_of)(const char *fen, const char *move, const Situation *after);
    // Says what the course's kind of program was given, and what these moves are to it.
    void (*write_call)(FILE *out, const char *fen, const char *played, const char *right);
    unsigned end_themes; // without these, the board alone shows who has won a finished game
    bool needs_warm_up; // the course's programs outlive a move, and may set their depth by counting

    // For a problem of one player.
    const char *solo_rule, *solo_size; // NAME=VALUE; the second is optional, and only a default
    char *(*make_board)(Referee *referee, int64_t seed, Error *error); // a fen to free, or NULL
    bool (*is_tricky)(const char *fen, double least_cost);
    void (*draw_route)(FILE *out, const char *fen, Words route);
    const char *(*route_cause)(const char *fen, Words route, Words cheapest); // or NULL
    char *(*step_name)(const char *fen, const char *move); // on the drawing; for the caller to free

    const struct GradeHooks *next;
} GradeHooks;

#define THEME_TABLE(table) .themes = (table), .theme_count = COUNT(table)

// GRADE_HOOKS(game, ...), at the end of the game's file.
void grade_hooks_register(GradeHooks *hooks);
#define GRADE_HOOKS(...)                                                                           \
    __attribute__((constructor)) static void register_grade_hooks(void) {                          \
        static GradeHooks hooks = {__VA_ARGS__};                                                   \
        grade_hooks_register(&hooks);                                                              \
    }

// Never NULL, but any hook may be.
const GradeHooks *grade_hooks(const char *game);

// A random number from 0 to `count` - 1.
static inline int roll(uint64_t *random, int count) {
    *random = hash_number(*random, 1);
    return (int)((*random >> 16) % (uint64_t)count);
}
