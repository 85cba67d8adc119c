#include "adapters/core/records/game_format.h"

#include "protocol/base/text.h"

static GameFormat *formats;
static size_t format_count;

void game_format_register(const GameFormat *format) {
    ARRAY_PUSH(formats, format_count) = *format;
}

const GameFormat *game_format_to_write(const char *game, const char *name) {
    for (size_t i = 0; i < format_count; i++)
        if (formats[i].write && text_same_name(formats[i].game, game) &&
            text_same_name(formats[i].name, name))
            return &formats[i];
    return NULL;
}

const GameFormat *game_format_starting(const char *line) {
    for (size_t i = 0; i < format_count; i++)
        if (formats[i].starts_in && formats[i].starts_in(line))
            return &formats[i];
    return NULL;
}

bool game_format_read_line(const char *line, const char *game, json_t **record, Error *error) {
    *record = NULL;
    for (size_t i = 0; i < format_count && !*record; i++) {
        bool game_is_known = game && text_same_name(formats[i].game, game);
        if (formats[i].read_line && !formats[i].read_line(line, game_is_known, record, error))
            return false;
    }
    return true;
}
