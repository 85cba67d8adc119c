#include "adapters/commands/grade/repeat.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/text/text_builder.h"
#include "protocol/base/text.h"

const char *repeat_quote(const char *word, Words *texts) {
    bool is_plain = *word;
    for (const char *at = word; *at; at++)
        is_plain &= isalnum((unsigned char)*at) || strchr("-_=+./:,", *at);
    if (is_plain)
        return word;
    TextBuilder builder;
    FILE *out = text_begin(&builder);
    fputc('\'', out);
    for (; *word; word++)
        fprintf(out, *word == '\'' ? "'\\''" : "%c", *word);
    fputc('\'', out);
    char *quoted = text_end(&builder);
    text_make_printable(quoted);
    return words_adopt(texts, quoted);
}

static bool is_left_out(const char *word) {
    static const char *const FLAGS[] = {"entrants", "concurrency", "test",   "case", "format",
                                        "out",      "gradebook",   "column", "log"};
    const char *name = word + strspn(word, "-");
    char *bare = text_format("%.*s", (int)strcspn(name, "="), name);
    bool found = name != word && names_find(NAMES(FLAGS), bare) >= 0;
    free(bare);
    return found;
}

const char *repeat_command(Words arguments, Words *texts) {
    TextBuilder builder;
    FILE *out = text_begin(&builder);
    fputs("plywood grade", out);
    for (const char *word; (word = words_take(&arguments));)
        if (!is_left_out(word))
            fprintf(out, " %s", repeat_quote(word, texts));
        else if (!strchr(word, '='))
            words_take(&arguments);
    return words_adopt(texts, text_end(&builder));
}
