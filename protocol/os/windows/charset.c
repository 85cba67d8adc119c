#include "protocol/os/charset.h"

#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "protocol/base/text.h"

// Windows knows a charset by its number, or 0 for none.
static UINT code_page_of(const char *charset) {
    static const struct {
        const char *name;
        UINT number;
    } NAMED[] = {{"UTF-8", CP_UTF8}, {"UTF8", CP_UTF8}, {"US-ASCII", 20127}, {"ASCII", 20127},
                 {"Latin1", 28591},  {"GB2312", 936},   {"GBK", 936},        {"GB18030", 54936},
                 {"Big5", 950},      {"SJIS", 932},     {"Shift_JIS", 932},  {"EUC-JP", 20932},
                 {"EUC-KR", 949},    {"KOI8-R", 20866}},
      NUMBERED[] = {{"CP", 0}, {"Windows-", 0}, {"ISO-8859-", 28590}, {"ISO8859-", 28590}};
    for (size_t i = 0; i < COUNT(NUMBERED); i++) {
        size_t length = strlen(NUMBERED[i].name);
        if (strncasecmp(charset, NUMBERED[i].name, length) == 0)
            return NUMBERED[i].number + strtoul(charset + length, NULL, 10);
    }
    int row = names_find(NAMES(NAMED), charset);
    return row < 0 ? 0 : NAMED[row].number;
}

// Returns how many units of UTF-16 it wrote, or 0 on failure.
static int widen(const char *charset, const char *bytes, int size, wchar_t *wide) {
    bool is_big_endian = text_same_name(charset, "UTF-16BE");
    if (is_big_endian || text_same_name(charset, "UTF-16LE")) {
        for (int i = 0; i < size; i++)
            ((char *)wide)[i ^ is_big_endian] = bytes[i];
        return size % 2 ? 0 : size / 2;
    }
    UINT page = code_page_of(charset);
    return page ? MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes, size, wide, size) : 0;
}

char *charset_to_utf8(const char *charset, const char *bytes, size_t *size) {
    if (*size == 0)
        return text_copy("");
    wchar_t *wide = allocate(*size, sizeof *wide);
    int units = widen(charset, bytes, (int)*size, wide);
    int length =
        WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, units, NULL, 0, NULL, NULL);
    char *text = length > 0 ? allocate((size_t)length + 1, 1) : NULL;
    if (text)
        *size = (size_t)WideCharToMultiByte(CP_UTF8, 0, wide, units, text, length, NULL, NULL);
    free(wide);
    return text;
}

// Windows has no wcwidth. Beyond its first plane, Unicode is mostly emoji and ideographs.
static int columns_of(const wchar_t *units, int count) {
    WORD type = 0;
    GetStringTypeW(CT_CTYPE3, units, 1, &type);
    if (type & C3_NONSPACING && *units >= 0x300)
        return 0;
    bool is_hangul = *units >= 0xAC00 && *units <= 0xD7A3;
    bool is_wide = type & (C3_FULLWIDTH | C3_IDEOGRAPH | C3_HIRAGANA | C3_KATAKANA);
    return count == 2 || is_hangul || (is_wide && *units >= 0x2E80 && !(type & C3_HALFWIDTH)) ? 2
                                                                                              : 1;
}

Character character_at(const char *text) {
    uint8_t lead = (uint8_t)*text;
    int bytes = (int)strnlen(text, lead < 0xC0 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4);
    wchar_t units[2];
    int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, bytes, units, 2);
    if (count == 0)
        return (Character){.columns = 1};
    uint32_t code = count == 1 ? *units : 0x10000 + ((*units & 0x3FFu) << 10 | (units[1] & 0x3FF));
    return (Character){code, bytes, columns_of(units, count)};
}
