#include "protocol/server/position.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/base/text.h"
#include "protocol/server/unknown_words.h"

void position_forget(LastPosition *last) {
    free(last->text);
    last->text = NULL;
}

bool position_obey_moves(LastPosition *last, Words moves, Error *error) {
    position_forget(last);
    return last->engine->has_position(error) && last->engine->play(moves, error);
}

static bool set_start(const Service *engine, Reply *reply, Words start, Error *error) {
    if (words_skip(&start, "fen"))
        return engine->set_position(&start, error);
    if (!words_skip(&start, "startpos"))
        return fail(error, "position needs 'startpos' or 'fen', not '%.60s'",
                    start.count ? start.at[0] : "");
    return no_more_words(reply, start, error) && engine->set_position(NULL, error);
}

static bool extends(const LastPosition *last, const char *text) {
    const char *rest = last->text ? text_after(text, last->text) : NULL;
    return rest && (!*rest || *rest == ' ') && strstr(last->text, " moves ");
}

bool position_obey(LastPosition *last, Reply *reply, Words words, Error *error) {
    char *text = words_join(words);
    Words moves = words;
    bool ok = true;
    if (extends(last, text)) {
        moves = (Words){words.at + last->words, words.count - last->words};
    } else {
        ok = set_start(last->engine, reply, words_take_until(&moves, "moves"), error);
        words_skip(&moves, "moves");
    }
    ok = ok && position_obey_moves(last, moves, error);
    position_forget(last);
    last->text = ok ? text_copy(text) : NULL;
    last->words = words.count;
    free(text);
    return ok;
}
