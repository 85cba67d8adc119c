#include "config/config.h"

#include <errno.h>
#include <ini.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "config/locate.h"
#include "config/textfile.h"

const char *const CONFIG_SECTIONS[CONFIG_SECTION_COUNT] = {
    "options",  "match", "rules", "each",  "engine", "report", "check", "connect", "host",
    "mankalah", "gtp",   "sim",   "study", "play",   "web",    "sgf",   "uw"};

// inih cuts long lines, joins indented ones, and keeps quotes and `#` comments. So it is given
// each line trimmed and without its value, which waits here for the handler.
typedef struct {
    Config *config;
    TextFile file;
    char *section, *value;
} Reader;

static bool refuse(Reader *reader, int line, const char *cause) {
    Config *config = reader->config;
    if (!config->error[0])
        snprintf(config->error, sizeof config->error, "%s:%d: %s", config->path, line, cause);
    return false;
}

static char *copy_or_null(const char *text) {
    return text ? strdup(text) : NULL;
}

static bool add_entry(Reader *reader, const char *key) {
    Config *config = reader->config;
    ConfigEntry *entries = realloc(config->entries, (config->count + 1) * sizeof *entries);
    if (!entries)
        return refuse(reader, reader->file.line, strerror(ENOMEM));
    config->entries = entries;
    ConfigEntry *entry = &entries[config->count++];
    *entry = (ConfigEntry){strdup(reader->section), copy_or_null(key), strdup(reader->value),
                           reader->file.line};
    return (entry->section && entry->value && (entry->key || !key)) ||
           refuse(reader, reader->file.line, strerror(ENOMEM));
}

static bool is_quote(char c) {
    return c == '"' || c == '\'';
}

// A comment or a quotation starts only at the start of a word, as in `Bob's` and `C#`.
static void cut_comment(char *value) {
    for (char *at = value; *at; at++) {
        if (at > value && at[-1] != ' ' && at[-1] != '\t')
            continue;
        char *closing = is_quote(*at) ? strchr(at + 1, *at) : NULL;
        if (closing) {
            at = closing;
        } else if (*at == ';' || *at == '#') {
            *at = '\0';
            return;
        }
    }
}

static char *clean_value(char *value) {
    cut_comment(value);
    value = textfile_trim(value);
    char *closing = is_quote(*value) ? strchr(value + 1, *value) : NULL;
    if (!closing || closing[1])
        return value;
    *closing = '\0';
    return value + 1;
}

static bool read_heading(Reader *reader, char *line) {
    cut_comment(line);
    char *closing = strrchr(line, ']');
    if (!closing)
        return refuse(reader, reader->file.line, "the heading has no closing ']'");
    if (*clean_value(closing + 1))
        return refuse(reader, reader->file.line, "text follows the heading");
    *closing = '\0';
    reader->section = textfile_trim(line + 1);
    char *blank = reader->section + strcspn(reader->section, " \t");
    reader->value = *blank ? clean_value(blank + 1) : "";
    *blank = '\0';
    return add_entry(reader, NULL);
}

static char *feed_line(char *buffer, int size, void *context) {
    Reader *reader = context;
    char *line = textfile_next_line(&reader->file);
    if (!line)
        return NULL;
    buffer[0] = '\0';
    if (*line == '[')
        return read_heading(reader, line) ? buffer : NULL;
    size_t key_length = strcspn(line, "=:");
    int kept = key_length < (size_t)size / 2 ? (int)key_length : size / 2;
    snprintf(buffer, (size_t)size, "%.*s%.1s", kept, line, line + key_length);
    reader->value = line[key_length] ? clean_value(line + key_length + 1) : "";
    return buffer;
}

static int on_key(void *context, const char *section, const char *key, const char *value) {
    (void)section, (void)value;
    return *key && add_entry(context, key);
}

bool config_load(Config *config, const char *name) {
    *config = (Config){.path = locate_config(name)};
    Reader reader = {.config = config, .section = ""};
    const char *problem = config->path ? textfile_open(&reader.file, config->path) : "no memory";
    if (problem) {
        snprintf(config->error, sizeof config->error, "%s: %s", name, problem);
        return false;
    }
    int bad_line = ini_parse_stream(feed_line, &reader, on_key, &reader);
    if (bad_line != 0)
        refuse(&reader, bad_line, "expected 'key = value' or '[section]'");
    textfile_close(&reader.file);
    return !config->error[0];
}

void config_free(Config *config) {
    for (size_t i = 0; i < config->count; i++) {
        free(config->entries[i].section);
        free(config->entries[i].key);
        free(config->entries[i].value);
    }
    free(config->entries);
    free(config->path);
}
