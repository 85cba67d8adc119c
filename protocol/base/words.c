#include "protocol/base/words.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/base/text.h"

static const char BLANKS[] = " \t\r\n";

static size_t count_words(const char *line) {
    size_t count = 0;
    for (line += strspn(line, BLANKS); *line; line += strspn(line, BLANKS)) {
        line += strcspn(line, BLANKS);
        count++;
    }
    return count;
}

Words words_split(const char *line) {
    size_t count = count_words(line), size = strlen(line) + 1;
    char **at = allocate((count + 1) * sizeof *at + size, 1);
    char *copy = memcpy(at + count + 1, line, size), *rest;
    for (size_t i = 0; i < count; i++)
        at[i] = strtok_r(i ? NULL : copy, BLANKS, &rest);
    return (Words){at, count};
}

const char *words_take(Words *words) {
    if (words->count == 0)
        return NULL;
    words->count--;
    return *words->at++;
}

bool words_skip(Words *words, const char *keyword) {
    return words->count > 0 && text_equal(words->at[0], keyword) && words_take(words);
}

Words words_take_until(Words *words, const char *keyword) {
    Words taken = {words->at, 0};
    for (; words->count > 0 && !text_equal(words->at[0], keyword); taken.count++)
        words_take(words);
    return taken;
}

bool words_end(Words words, Error *error) {
    return words.count == 0 || fail(error, "unexpected '%.60s'", words.at[0]);
}

char *words_join(Words words) {
    size_t size = 1;
    for (size_t i = 0; i < words.count; i++)
        size += strlen(words.at[i]) + 1;
    char *text = allocate(size, 1), *end = text;
    for (size_t i = 0; i < words.count; i++)
        end = stpcpy(stpcpy(end, i ? " " : ""), words.at[i]);
    return text;
}

int words_index(Words words, const char *word) {
    for (size_t i = 0; i < words.count; i++)
        if (text_equal(words.at[i], word))
            return (int)i;
    return -1;
}

const char *words_adopt(Words *list, char *word) {
    ARRAY_PUSH(list->at, list->count) = word;
    list->at[list->count] = NULL; // array_grow leaves room for it
    return word;
}

const char *words_append(Words *list, const char *word) {
    return words_adopt(list, text_copy(word));
}

Words words_copy(Words words) {
    Words list = {0};
    for (size_t i = 0; i < words.count; i++)
        words_append(&list, words.at[i]);
    return list;
}

void words_cut(Words *list, size_t count) {
    while (list->count > count) {
        free(list->at[--list->count]);
        list->at[list->count] = NULL;
    }
}

void words_clear(Words *list) {
    words_cut(list, 0);
    free(list->at);
    *list = (Words){0};
}
