#include "adapters/core/io/text/nickname.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/base/text.h"

char *nickname_clean(const char *text) {
    char *cut = text_format("%.*s", NICKNAME_LENGTH, text + strspn(text, " \t"));
    char *name = text_trim(cut);
    text_make_printable(name);
    for (char *at = name; *at; at++) {
        bool bad_start = at == name && strchr(".-", *at), bad_end = !at[1] && *at == '.';
        if (bad_start || bad_end || strchr(":/\\*?\"<>|", *at))
            *at = '_';
    }
    char *clean = text_copy(*name ? name : "player");
    free(cut);
    return clean;
}
