#include "adapters/kalah/kgp_wire.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/base/text.h"

static const char *read_id(const char *text, KgpReference *reference) {
    size_t digits = strspn(text, "0123456789");
    if (digits == 0 || digits > KGP_ID_DIGITS)
        return text;
    snprintf(reference->text, sizeof reference->text, "@%.*s ", (int)digits, text);
    return text + digits;
}

static char *unquoted(Words words) {
    char *text = words_join(words), *end = text;
    for (const char *at = text; *at; at++) {
        bool escaped = *at == '\\' && at[1];
        at += escaped;
        if (escaped || *at != '"')
            *end++ = *at;
    }
    *end = '\0';
    return text;
}

KgpCommand kgp_parse(const char *line) {
    KgpCommand command = {0};
    line = read_id(line + strspn(line, " \t"), &command.id);
    if (*line == '@')
        line = read_id(line + 1, &command.refers_to);
    command.words = words_split(line);
    Words rest = command.words;
    command.name = rest.count ? words_take(&rest) : "";
    command.arguments = rest;
    command.first = unquoted((Words){rest.at, rest.count > 0});
    words_take(&rest);
    command.rest = unquoted(rest);
    return command;
}

void kgp_command_free(KgpCommand *command) {
    free(command->words.at);
    free(command->first);
    free(command->rest);
}

void kgp_send_with_string(Channel *channel, const char *start, const char *text) {
    char *quoted = allocate(2 * strlen(text) + 1, 1), *end = quoted;
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            *end++ = '\\';
        *end++ = *text;
    }
    if (channel)
        channel_send(channel, "%s \"%s\"", start, quoted);
    free(quoted);
}

void kgp_send_error(Channel *channel, const KgpCommand *command, const char *text) {
    char *start = text_format("%serror", command->id.text);
    kgp_send_with_string(channel, start, text);
    free(start);
}
