// What the system knows of characters. The user's locale makes no difference.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Converts bytes from one of iconv's charsets to UTF-8, and sets `*size` to the result's. Returns
// NULL if the charset is unknown or the bytes are not valid in it. The caller frees the result.
char *charset_to_utf8(const char *charset, const char *bytes, size_t *size);

typedef struct {
    uint32_t code;
    int bytes;   // 0 if they are not valid UTF-8
    int columns; // on a terminal; 1 if that is unknown
} Character;

// The first character of UTF-8 text.
Character character_at(const char *text);
