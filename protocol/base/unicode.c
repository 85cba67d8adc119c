#include "protocol/base/unicode.h"

#include <stdbool.h>

#include "protocol/os/charset.h"

// The C1 controls, and the characters that change the direction of the text around them: Unicode's
// Bidi_Control, and the line and paragraph separators.
static bool is_control(uint32_t code) {
    return code < 0xA0 || code == 0x061C || code == 0x200E || code == 0x200F ||
           (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

// One that is not printable has 0 bytes.
static Character glyph_at(const char *text) {
    if ((unsigned char)*text < 0x80)
        return (Character){.bytes = *text >= ' ' && *text != 0x7F, .columns = 1};
    Character glyph = character_at(text);
    bool is_printable = glyph.bytes > 0 && !is_control(glyph.code) && glyph.code <= 0x10FFFF;
    return is_printable ? glyph : (Character){.columns = 1};
}

void text_make_printable(char *text) {
    while (*text) {
        int bytes = glyph_at(text).bytes;
        if (bytes == 0)
            *text = *text == '\t' ? ' ' : '?';
        text += bytes ? bytes : 1;
    }
}

int text_width(const char *text) {
    int width = 0;
    for (Character glyph; *text; text += glyph.bytes ? glyph.bytes : 1) {
        glyph = glyph_at(text);
        width += glyph.columns;
    }
    return width;
}
