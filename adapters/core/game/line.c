#include "adapters/core/game/line.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/game/game.h"
#include "protocol/base/text.h"

enum { LONGEST_WORD = 32, LONGEST_FEN = 5000 };

static bool is_word(const char *text) {
    for (const char *at = text; at && *at; at++)
        if (!isgraph((unsigned char)*at))
            return false;
    return text && *text && strlen(text) <= LONGEST_WORD;
}

static bool is_fen(const char *text) {
    for (const char *at = text; at && *at; at++)
        if (!isprint((unsigned char)*at))
            return false;
    return text && strlen(text) <= LONGEST_FEN && !strstr(text, "moves");
}

static bool read_rules(GameLine *line, json_t *rules, Words names, Error *error) {
    if (rules && !json_is_object(rules))
        return fail(error, "'rules' must be an object");
    for (void *at = json_object_iter(rules); at; at = json_object_iter_next(rules, at)) {
        const char *name = json_object_iter_key(at);
        const char *value = json_string_value(json_object_iter_value(at));
        if (names_find(NAMES_OF(names.at, names.count), name) < 0)
            continue;
        if (!is_word(value))
            return fail(error, "the rule %s must be one word of text", name);
        pairs_set(&line->rules, name, value, "");
    }
    return true;
}

bool moves_read(Words *list, const json_t *moves, Error *error) {
    if (moves && !json_is_array(moves))
        return fail(error, "'moves' must be a list");
    if (json_array_size(moves) > DEFAULT_MAX_MOVES)
        return fail(error, "a game may have at most %d moves", DEFAULT_MAX_MOVES);
    for (size_t i = 0; i < json_array_size(moves); i++) {
        const char *move = json_string_value(json_array_get(moves, i));
        if (!is_word(move))
            return fail(error, "move %zu is not one word", i + 1);
        words_append(list, move);
    }
    return true;
}

bool line_read(GameLine *line, const json_t *json, Words rule_names, Error *error) {
    *line = (GameLine){0};
    const char *game = json_string_value(json_object_get(json, "game"));
    const json_t *start = json_object_get(json, "start");
    if (!is_word(game))
        return fail(error, "'game' must name a game");
    if (start && !json_is_null(start) && !is_fen(json_string_value(start)))
        return fail(error, "a position is one line of plain text, of at most %d characters",
                    LONGEST_FEN);
    line->game = text_copy(game);
    line_set_start(line, json_string_value(start));
    return read_rules(line, json_object_get(json, "rules"), rule_names, error) &&
           moves_read(&line->moves, json_object_get(json, "moves"), error);
}

void line_set_start(GameLine *line, const char *fen) {
    free(line->start);
    line->start = fen ? text_copy(fen) : NULL;
}

void line_free(GameLine *line) {
    free(line->game);
    free(line->start);
    pairs_clear(&line->rules);
    words_clear(&line->moves);
    *line = (GameLine){0};
}
