// The right moves of a test position: `; best M...`, or EPD's `bm` and `am`.
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "adapters/commands/analyse/input.h"

// The moves of one answer, which may have commas between them.
static bool read_moves(char *list, const Situation *situation, Words *moves, Error *error) {
    for (const char *move; (move = strsep(&list, " \t,"));) {
        const char *legal = situation_legal(situation, move);
        if (legal)
            words_append(moves, legal);
        else if (*move)
            return fail(error, "best: illegal move '%.60s'", move);
    }
    return moves->count > 0 || fail(error, "best needs a move");
}

// EPD's `am` lists the moves to avoid, so all the others are right.
static bool read_avoided(char *list, const Situation *situation, Words *best, Error *error) {
    Words avoided = {0};
    bool ok = read_moves(list, situation, &avoided, error);
    for (size_t i = 0; i < situation->legal.count; i++)
        if (words_index(avoided, situation->legal.at[i]) < 0)
            words_append(best, situation->legal.at[i]);
    words_clear(&avoided);
    return ok;
}

// Returns what follows one of the keywords, or NULL. It must be the field's first word, except in
// the position's own field.
static char *after_keyword(char *field, bool has_position, const char *keyword) {
    for (char *word = field; *(word += strspn(word, " \t")) && *word != '"';) {
        size_t length = strcspn(word, " \t:=");
        if (length == strlen(keyword) && strncasecmp(word, keyword, length) == 0)
            return word + length + strspn(word + length, " \t:=");
        if (!has_position)
            break;
        word += strcspn(word, " \t");
    }
    return NULL;
}

// Reads the fields, between semicolons, that start with the keyword.
static bool read_fields(const char *text, const char *keyword, const Situation *situation,
                        Words *best, Error *error) {
    char *copy = text_copy(text), *rest = copy;
    bool ok = true;
    for (char *field; ok && (field = strsep(&rest, ";"));) {
        bool has_position = field == copy;
        char *comment = field + (has_position ? strcspn(field, " \t") : 0); // a board may hold '#'
        strsep(&comment, "#");
        char *list = after_keyword(field, has_position, keyword);
        if (list)
            ok = (text_equal(keyword, "am") ? read_avoided : read_moves)(list, situation, best,
                                                                         error);
        else if (comment && best->count == 0 && (list = after_keyword(comment, false, keyword)))
            read_moves(list, situation, best, &(Error){0}); // it may be only a remark
    }
    free(copy);
    return ok;
}

bool answers_read(const char *text, const Situation *situation, Words *best, Error *error) {
    return read_fields(text, "best", situation, best, error) &&
           read_fields(text, "bm", situation, best, error) &&
           (best->count > 0 || read_fields(text, "am", situation, best, error));
}
