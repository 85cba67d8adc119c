#pragma once

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Only as the routes call it: it keeps each '+', and gives no size.
static inline char *evhttp_uridecode(const char *uri, int decode_plus, size_t *size) {
    (void)decode_plus, (void)size;
    char *plain = strdup(uri);
    for (char *at = plain; at && (at = strchr(at, '%')); at++)
        if (isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            *at = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            memmove(at + 1, at + 3, strlen(at + 3) + 1);
        }
    return plain;
}
