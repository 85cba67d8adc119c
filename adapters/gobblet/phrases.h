// What a manager's lines mean. The original's wording is unknown, so each meaning has a pattern
// that a user can replace.
#pragma once

#include <regex.h>

#include "adapters/core/cli/flags.h"
#include "protocol/message.h"

typedef enum {
    PHRASE_WHITE,
    PHRASE_BLACK,
    PHRASE_MOVE,
    PHRASE_PROMPT,
    PHRASE_OVER,
    PHRASE_DONE,
    PHRASE_ASKS_NAME,
    PHRASE_REFUSED,
    PHRASE_EXPELLED,
    PHRASE_COUNT
} Phrase;

typedef struct {
    regex_t regex;
    bool is_compiled;
} Pattern;

// Start from {0}.
typedef struct {
    Pattern patterns[PHRASE_COUNT];
} Phrases;

// A FlagCall that sets a Pattern: a POSIX extended regular expression, in any letter case.
bool pattern_set(void *pattern, const char *text, const char *origin, Error *error);

// Rows for a table of flags.
// clang-format off
#define PHRASE_FLAG(phrases, phrase, name, help)                                                   \
    {name, "PATTERN", help, CALL_FLAG(&(phrases)->patterns[phrase], pattern_set)}
#define PHRASE_FLAGS(phrases)                                                                      \
    PHRASE_FLAG(phrases, PHRASE_WHITE, "white", "a line that makes us White"),                     \
    PHRASE_FLAG(phrases, PHRASE_BLACK, "black", "a line that makes us Black"),                     \
    PHRASE_FLAG(phrases, PHRASE_MOVE, "move", "a move: the four digits in what it matches"),       \
    PHRASE_FLAG(phrases, PHRASE_PROMPT, "prompt", "a line that asks for our move"),                \
    PHRASE_FLAG(phrases, PHRASE_OVER, "over", "a line that ends a game"),                          \
    PHRASE_FLAG(phrases, PHRASE_DONE, "done", "a line that ends the tournament"),                  \
    PHRASE_FLAG(phrases, PHRASE_ASKS_NAME, "asks-name", "a line that asks for our name"),          \
    PHRASE_FLAG(phrases, PHRASE_REFUSED, "refused", "a line that refuses our move"),               \
    PHRASE_FLAG(phrases, PHRASE_EXPELLED, "expelled", "a line that disqualifies us")
// clang-format on

// Gives a tolerant pattern to each phrase that has none.
void phrases_fill(Phrases *phrases);

// Replaces them all by the exact ones of our own manager.
void phrases_for_own_manager(Phrases *phrases);
void phrases_free(Phrases *phrases);

enum { NO_SIDE = -1, MOVE_SIZE = 5 };

// One line may say several things, as in "White played 5112, your move".
typedef struct {
    bool says[PHRASE_COUNT];
    int side; // the colour given to us, or NO_SIDE
    char move[MOVE_SIZE];
} Meaning;

Meaning phrases_read(const Phrases *phrases, const char *line);

// The result that a game's last line gives to whoever plays `side`, or RESULT_NONE.
Result phrases_result(const char *line, int side);
