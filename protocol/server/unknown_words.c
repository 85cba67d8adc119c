#include "protocol/server/unknown_words.h"

#include <stdlib.h>

#include "protocol/server/reply.h"

bool may_skip_words(void) {
    return reply_dialect == DIALECT_UCI;
}

void note_skipped(Words words) {
    Error note; // it makes the words safe to print
    char *text = words_join(words);
    error_set(&note, "skipped unknown words: '%.60s'", text);
    if (words.count > 0)
        reply_note("%s", note.text);
    free(text);
}

bool no_more_words(Words words, Error *error) {
    if (may_skip_words())
        note_skipped(words);
    return may_skip_words() || words_end(words, error);
}
