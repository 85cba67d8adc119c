#include "protocol/server/position.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/base/text.h"
#include "protocol/server/unknown_words.h"

// The last `position` command, while the board is still its result.
static struct {
    char *text;
    size_t words;
} last;

void position_forget(void) {
    free(last.text);
    last.text = NULL;
}

bool position_obey_moves(const Service *engine, Words moves, Error *error) {
    position_forget();
    return engine->has_position(error) && engine->play(moves, error);
}

static bool set_start(const Service *engine, Words start, Error *error) {
    if (words_skip(&start, "fen"))
        return engine->set_position(&start, error);
    if (!words_skip(&start, "startpos"))
        return fail(error, "position needs 'startpos' or 'fen', not '%.60s'",
                    start.count ? start.at[0] : "");
    return no_more_words(start, error) && engine->set_position(NULL, error);
}

static bool extends_last(const char *text) {
    const char *rest = last.text ? text_after(text, last.text) : NULL;
    return rest && (!*rest || *rest == ' ') && strstr(last.text, " moves ");
}

bool position_obey(const Service *engine, Words words, Error *error) {
    char *text = words_join(words);
    Words moves = words;
    bool ok = true;
    if (extends_last(text)) {
        moves = (Words){words.at + last.words, words.count - last.words};
    } else {
        ok = set_start(engine, words_take_until(&moves, "moves"), error);
        words_skip(&moves, "moves");
    }
    ok = ok && position_obey_moves(engine, moves, error);
    position_forget();
    last.text = ok ? text_copy(text) : NULL;
    last.words = words.count;
    free(text);
    return ok;
}
