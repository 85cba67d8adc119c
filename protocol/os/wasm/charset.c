// The browser converts text, which saves a download of iconv's tables.
#include "protocol/os/charset.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/base/base.h"
#include "protocol/os/host.h"

FROM_HOST(decode) char *host_decode(const char *charset, const char *bytes, size_t *size);

char *charset_to_utf8(const char *charset, const char *bytes, size_t *size) {
    return host_decode(charset, bytes, size);
}

Character character_at(const char *text) {
    setlocale(LC_CTYPE, "C.UTF-8");
    wchar_t code = 0;
    int bytes = mbtowc(&code, text, strnlen(text, 4));
    return (Character){(uint32_t)code, max(bytes, 0), .columns = 1};
}
