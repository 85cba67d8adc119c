#include "protocol/base/unicode.h"

#include <locale.h>
#include <pthread.h>
#include <stdbool.h>
#include <string.h>
#include <wchar.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

static locale_t utf8_locale;

static void load_locale(void) {
    utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!utf8_locale) // its name on macOS
        utf8_locale = newlocale(LC_CTYPE_MASK, "UTF-8", (locale_t)0);
}

typedef struct {
    int bytes, columns; // 0 bytes: it is not printable
} Glyph;

// The C1 controls, and the characters that change the direction of the text around them: Unicode's
// Bidi_Control, and the line and paragraph separators.
static bool is_control(wchar_t code) {
    return code < 0xA0 || code == 0x061C || code == 0x200E || code == 0x200F ||
           (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

static Glyph glyph_at(const char *text) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if ((unsigned char)*text < 0x80)
        return (Glyph){*text >= ' ' && *text != 0x7F, 1};
    pthread_once(&once, load_locale);
    locale_t before = uselocale(utf8_locale);
    wchar_t code = 0;
    int bytes = (int)mbrtowc(&code, text, strnlen(text, 4), &(mbstate_t){0});
    int columns = wcwidth(code);
    uselocale(before);
    if (bytes <= 0 || is_control(code) || code > 0x10FFFF)
        return (Glyph){0, 1};
    return (Glyph){bytes, columns < 0 ? 1 : columns};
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
    for (Glyph glyph; *text; text += glyph.bytes ? glyph.bytes : 1) {
        glyph = glyph_at(text);
        width += glyph.columns;
    }
    return width;
}
