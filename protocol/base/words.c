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

const char *words_append(Words *list, const char *word) {
    // The capacity is implied: it doubles whenever the count reaches a power of two.
    if ((list->count & (list->count - 1)) == 0)
        list->at = reallocate(list->at, 2 * list->count + 2, sizeof *list->at);
    list->at[list->count++] = text_copy(word);
    list->at[list->count] = NULL;
    return list->at[list->count - 1];
}

void words_clear(Words *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->at[i]);
    free(list->at);
    *list = (Words){0};
}
