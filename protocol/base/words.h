// A line as a list of words, consumed from the front.
#pragma once

#include "protocol/base/base.h"

// A view: copying or consuming it leaves the words themselves alone.
typedef struct {
    char **at;
    size_t count;
} Words;

// Splits a copy of `line` at blanks and tabs. Freeing `.at` of the result frees everything.
Words words_split(const char *line);

// Removes and returns the first word, or NULL when there is none.
const char *words_take(Words *words);

// Removes the first word if it is `keyword`.
bool words_skip(Words *words, const char *keyword);

// Removes and returns the words before `keyword`, or all of them if it is absent.
Words words_take_until(Words *words, const char *keyword);

// Fails if any word is left.
bool words_end(Words words, Error *error);

// The words with single blanks between them, for the caller to free.
char *words_join(Words words);

// A growing list that owns its words and ends with NULL: start from {0}. Returns the list's copy.
const char *words_append(Words *list, const char *word);
void words_clear(Words *list);
