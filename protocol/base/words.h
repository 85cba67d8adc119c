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

// The index of the first word that is exactly `word`, or -1.
int words_index(Words words, const char *word);

// Words can also be a growing list that owns its strings and ends with NULL: start from {0}.
const char *words_append(Words *list, const char *word); // adds a copy, and returns it
const char *words_adopt(Words *list, char *word);        // adds an allocated string itself
Words words_copy(Words words);
void words_cut(Words *list, size_t count); // keeps the first `count`
void words_clear(Words *list);
