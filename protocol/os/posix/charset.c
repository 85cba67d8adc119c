#include "protocol/os/charset.h"

#include <iconv.h>
#include <locale.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#include "protocol/base/base.h"

char *charset_to_utf8(const char *charset, const char *bytes, size_t *size) {
    iconv_t converter = iconv_open("UTF-8", charset);
    if ((intptr_t)converter == -1)
        return NULL;
    size_t room = 4 * *size;
    char *text = allocate(room + 1, 1), *in = (char *)bytes, *out = text;
    bool ok = iconv(converter, &in, size, &out, &room) != (size_t)-1;
    iconv_close(converter);
    *size = (size_t)(out - text);
    if (!ok)
        free(text);
    return ok ? text : NULL;
}

static locale_t utf8_locale;

static void load_locale(void) {
    utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!utf8_locale) // its name on macOS
        utf8_locale = newlocale(LC_CTYPE_MASK, "UTF-8", (locale_t)0);
}

Character character_at(const char *text) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_locale);
    locale_t before = uselocale(utf8_locale);
    wchar_t code = 0;
    int bytes = (int)mbrtowc(&code, text, strnlen(text, 4), &(mbstate_t){0});
    int columns = wcwidth(code);
    uselocale(before);
    return (Character){(uint32_t)code, max(bytes, 0), columns < 0 ? 1 : columns};
}
