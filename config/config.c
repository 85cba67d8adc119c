#include "config/config.h"

#include <ini.h>
#include <stdlib.h>
#include <string.h>

#include "config/locate.h"
#include "config/textfile.h"
#include "protocol/os/path.h"

const char *const CONFIG_SECTIONS[CONFIG_SECTION_COUNT] = {
    "options", "match",    "rules",    "each", "engine", "report", "check", "connect",
    "host",    "mankalah", "gtp",      "sim",  "study",  "play",   "web",   "sgf",
    "uw",      "analyse",  "openings", "tune", "solve",  "grade",  "test"};

// inih parses the file, but it would cut a long line or heading short, and take a quoted `;` for a
// comment. So from such a point on, a line's tail is held back: inih gets TAIL in its place.
#define TAIL "\x1F"
enum { LONGEST_HEADING = 45, LONGEST_LINE = INI_MAX_LINE - 10 };

typedef struct {
    Config *config;
    Words lines;
    int fed; // inih gets two lines for each of the file's: see feed_line
    const char *tail, *problem;
    bool is_heading;
} Reader;

static char *closing_quote(char *text) {
    return *text == '"' || *text == '\'' ? strchr(text + 1, *text) : NULL;
}

// A comment or a quotation starts only at the start of a word, so `Bob's` and `C#` are plain text.
static char *without_comment(char *text) {
    for (char *at = text; *at; at++) {
        if (at > text && at[-1] != ' ' && at[-1] != '\t')
            continue;
        if (*at == ';' || *at == '#') {
            *at = '\0';
            break;
        }
        at = closing_quote(at) ? closing_quote(at) : at;
    }
    return text_trim(text);
}

static char *unquoted_copy(char *text) {
    char *closing = closing_quote(text);
    return closing && !closing[1] ? text_format("%.*s", (int)(closing - text - 1), text + 1)
                                  : text_copy(text);
}

static const char *cut_closing_bracket(char *heading) {
    char *closing = strrchr(without_comment(heading), ']');
    if (!closing)
        return "the heading has no closing ']'";
    *closing = '\0';
    return *without_comment(closing + 1) ? "text follows the heading" : NULL;
}

// inih reports only keys, so each heading is followed by a dummy key, and any other line by a
// blank.
static char *feed_line(char *buffer, int size, void *context) {
    Reader *reader = context;
    if (reader->fed++ % 2) {
        snprintf(buffer, (size_t)size, "%s", reader->is_heading ? "heading =" : "");
        return buffer;
    }
    char *line = (char *)words_take(&reader->lines), *value = line ? strpbrk(line, "=:") : NULL;
    reader->is_heading = line && *line == '[';
    if (!line || (reader->is_heading && (reader->problem = cut_closing_bracket(line))))
        return NULL;
    if (value && !reader->is_heading)
        without_comment(value + 1);
    const char *semicolon = value ? strchr(value, ';') : NULL;
    int head = reader->is_heading
                   ? min((int)strcspn(line, "];"), LONGEST_HEADING)
                   : min(semicolon ? (int)(semicolon - line) : (int)strlen(line), LONGEST_LINE);
    reader->tail = line + head;
    snprintf(buffer, (size_t)size, "%.*s%s%s", head, line, *reader->tail ? TAIL : "",
             reader->is_heading ? "]" : "");
    return buffer;
}

static int on_entry(void *context, const char *section, const char *key, const char *value) {
    Reader *reader = context;
    Config *config = reader->config;
    const char *head = reader->is_heading ? section : value;
    char *whole = text_format("%.*s%s", (int)strcspn(head, TAIL), head, reader->tail);
    char *rest = text_trim(whole);
    ConfigEntry entry = {.origin = text_format("%s:%d: ", config->path, (reader->fed + 1) / 2)};
    if (reader->is_heading) {
        entry.section = text_copy(strsep(&rest, " \t"));
    } else {
        entry.section = text_copy(config->count ? config->entries[config->count - 1].section : "");
        entry.key = text_copy(key);
    }
    entry.value = unquoted_copy(rest ? text_trim(rest) : "");
    ARRAY_PUSH(config->entries, config->count) = entry;
    free(whole);
    return *key != '\0';
}

static bool parse(Config *config, Words lines, Error *error) {
    Reader reader = {config, lines};
    int bad = ini_parse_stream(feed_line, &reader, on_entry, &reader);
    return (!bad && !reader.problem) ||
           fail(error, "%s:%d: %s", config->path, ((bad ? bad : reader.fed) + 1) / 2,
                bad ? "expected 'key = value' or '[section]'" : reader.problem);
}

// The shipped INI file called `name` if there is no file at that path; else a copy of `name`.
static char *locate_config(const char *name) {
    PathKind kind = path_kind(name);
    if (path_has_folder(name) || kind == PATH_FILE || kind == PATH_DEVICE)
        return text_copy(name);
    const char *dot = strrchr(name, '.');
    char *file = text_format("%s%s", name, dot && text_equal(dot, ".ini") ? "" : ".ini");
    char *shipped = locate_shipped(file);
    free(file);
    return shipped ? shipped : text_copy(name);
}

bool config_load(Config *config, const char *name, Error *error) {
    *config = (Config){.path = locate_config(name)};
    Words lines;
    bool ok = textfile_lines(config->path, &lines, error) && parse(config, lines, error);
    words_clear(&lines);
    return ok;
}

void config_free(Config *config) {
    for (size_t i = 0; i < config->count; i++) {
        free(config->entries[i].section);
        free(config->entries[i].key);
        free(config->entries[i].value);
        free(config->entries[i].origin);
    }
    free(config->entries);
    free(config->path);
}
