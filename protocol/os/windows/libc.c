#include "protocol/os/windows/libc.h"

#include <stdlib.h>
#include <string.h>

char *strsep(char **rest, const char *separators) {
    char *field = *rest, *end = field ? strpbrk(field, separators) : NULL;
    if (end)
        *end++ = '\0';
    *rest = end;
    return field;
}

char *strndup(const char *text, size_t most) {
    size_t length = strnlen(text, most);
    char *copy = calloc(length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

char *stpcpy(char *to, const char *from) {
    size_t length = strlen(from);
    return (char *)memcpy(to, from, length + 1) + length;
}

char *strcasestr(const char *text, const char *part) {
    for (size_t length = strlen(part); strncasecmp(text, part, length) != 0; text++)
        if (!*text)
            return NULL;
    return (char *)text;
}
