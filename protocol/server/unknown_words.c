#include "protocol/server/unknown_words.h"

#include <stdlib.h>

bool may_skip_words(const Reply *reply) {
    return reply->dialect == DIALECT_UCI;
}

void note_skipped(Reply *reply, Words words) {
    Error note; // it makes the words safe to print
    char *text = words_join(words);
    error_set(&note, "skipped unknown words: '%.60s'", text);
    if (words.count > 0)
        reply_note(reply, "%s", note.text);
    free(text);
}

bool no_more_words(Reply *reply, Words words, Error *error) {
    if (may_skip_words(reply))
        note_skipped(reply, words);
    return may_skip_words(reply) || words_end(words, error);
}
