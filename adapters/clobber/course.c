#include "adapters/clobber/course.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/commands/host/host.h"
#include "adapters/core/io/files/path.h"
#include "config/textfile.h"

enum { MOST_SECONDS = 1000000 };

static bool set_symbol(void *symbol, const char *text, const char *origin, Error *error) {
    (void)origin;
    if (!isgraph((unsigned char)text[0]) || text[0] == '[' || text[1])
        return fail(error, "a symbol must be one visible character but '[', not '%.60s'", text);
    *(char *)symbol = text[0];
    return true;
}

static bool check_game(void *unused, const char *text, const char *origin, Error *error) {
    (void)unused, (void)origin;
    return text_same_name(text, "clobber") || fail(error, "GAME is '%.60s', not Clobber", text);
}

// The moderator skips keys that it does not know, so here they are only a warning.
static bool set_key(Course *course, const Pair *pair, bool from_file, Error *error) {
    const char *unused;
    const Flag keys[] = {
        {"HOST", TEXT_FLAG(&course->host)},
        {"PORT", INTEGER_FLAG(&course->port, 0, 65535)},
        {"NUMCLIENTS", INTEGER_FLAG(&course->clients, 2, MOST_SEATS)},
        {"NUMGAMES", INTEGER_FLAG(&course->games, 1, 10000)},
        {"CONSECWINS", INTEGER_FLAG(&course->consecutive_wins, 0, 1e9)},
        {"ROWS", INTEGER_FLAG(&course->rows, 1, MOST_CELLS)},
        {"COLS", INTEGER_FLAG(&course->cols, 1, MOST_COLS)},
        {"HOMESYM", CALL_FLAG(&course->symbols.sides[0], set_symbol)},
        {"AWAYSYM", CALL_FLAG(&course->symbols.sides[1], set_symbol)},
        {"EMPTYSYM", CALL_FLAG(&course->symbols.empty, set_symbol)},
        {"INITTIME", REAL_FLAG(&course->init_time, 0.001, MOST_SECONDS)},
        {"MOVETIME", REAL_FLAG(&course->move_time, 0.001, MOST_SECONDS)},
        {"MAXMOVETIME", REAL_FLAG(&course->max_move_time, 0.001, MOST_SECONDS)},
        {"GAMETIME", REAL_FLAG(&course->game_time, 0.001, MOST_SECONDS)},
        {"HUMANTIME", REAL_FLAG(&course->human_time, 0.001, MOST_SECONDS)},
        {"NUMWARNINGS", INTEGER_FLAG(&course->warnings, 0, 1e9)},
        {"GAME", CALL_FLAG(NULL, check_game)},
        {"TIES", TEXT_FLAG(&unused)},
    };
    if (from_file && names_choose(NAMES(keys), pair->name, "key", error) < 0) {
        print_warning("%s%s", pair->origin, error->text);
        return true;
    }
    return flag_set(keys, COUNT(keys), pair->name, pair->value, "", &course->texts, error) ||
           fail(error, "%s%s", pair->origin, error->text);
}

static bool read_line(Course *course, char *line, char *origin, Error *error) {
    if (!*line || *line == '#' || *line == ';')
        return true;
    char *equals = strchr(line, '=');
    if (!equals)
        return fail(error, "%sexpected KEY=VALUE, not '%.60s'", origin, line);
    *equals = '\0';
    // A comment cannot start the value, since '#' may be a symbol.
    char *value = text_trim(equals + 1);
    for (char *at = value; *at; at++)
        if (isblank((unsigned char)at[0]) && (at[1] == '#' || at[1] == ';'))
            at[1] = '\0';
    return set_key(course, &(Pair){text_trim(line), text_trim(value), origin}, true, error);
}

static bool read_file(Course *course, const char *path, Error *error) {
    Words lines;
    bool ok = textfile_lines(path, &lines, error);
    for (size_t i = 0; ok && i < lines.count; i++) {
        char *origin = text_format("%s:%zu: ", path, i + 1);
        ok = read_line(course, lines.at[i], origin, error);
        free(origin);
    }
    words_clear(&lines);
    return ok;
}

// The Java code asks for Clobber.txt and is shipped with clobber.txt, so either may be there.
static bool read_folder(Course *course, const char *folder, Error *error) {
    static const char *const NAMES[] = {"clobber.txt",        "Clobber.txt",
                                        "tournament.txt",     "config/clobber.txt",
                                        "config/Clobber.txt", "config/tournament.txt"};
    bool ok = true, found = false;
    for (size_t i = 0; ok && i < COUNT(NAMES); i++) {
        char *path = text_format("%s/%s", folder, NAMES[i]);
        if (path_exists(path)) {
            found = true;
            ok = read_file(course, path, error);
        }
        free(path);
    }
    return ok && (found || fail(error, "%s has neither tournament.txt nor clobber.txt", folder));
}

// An INI file has a heading, and the course's files have none.
static bool is_course_file(const char *path) {
    Words lines = {0};
    bool fits =
        text_same_name(path_extension(path), ".txt") && textfile_lines(path, &lines, &(Error){0});
    for (size_t i = 0; i < lines.count; i++)
        fits &= *lines.at[i] != '[';
    words_clear(&lines);
    return fits;
}

Words course_take_configs(Course *course, Words arguments) {
    Words others = {arguments.at, 0};
    for (const char *word; (word = words_take(&arguments));) {
        const char *flag = *word == '-' ? word + strspn(word, "-") : "";
        bool apart = text_equal(flag, "config") && arguments.count > 0;
        const char *path = apart ? arguments.at[0] : text_after(flag, "config=");
        if (!path || !(is_folder(path) || is_course_file(path)))
            others.at[others.count++] = (char *)word;
        else
            words_append(&course->paths, apart ? words_take(&arguments) : path);
    }
    return others;
}

static bool check_board(Course *course, Error *error) {
    const Symbols *symbols = &course->symbols;
    if (symbols->sides[0] == symbols->sides[1] || memchr(symbols->sides, symbols->empty, 2))
        return fail(error, "HOMESYM, AWAYSYM and EMPTYSYM must differ");
    if (course->cols && !course->rows)
        course->rows = course->cols + 1;
    if (course->rows && !course->cols)
        course->cols = max64(course->rows - 1, 1);
    return course->rows * course->cols <= MOST_CELLS ||
           fail(error, "ROWS x COLS must be at most %d cells", MOST_CELLS);
}

bool course_load(Course *course, double seconds, Error *error) {
    *course = (Course){.port = COURSE_PORT,
                       .clients = 2,
                       .games = 5,
                       .consecutive_wins = 3,
                       .symbols = COURSE_SYMBOLS,
                       .init_time = 300,
                       .move_time = seconds,
                       .max_move_time = seconds,
                       .game_time = seconds,
                       .human_time = 10000,
                       .paths = course->paths,
                       .overrides = course->overrides};
    for (size_t i = 0; i < course->paths.count; i++) {
        const char *path = course->paths.at[i];
        if (!(is_folder(path) ? read_folder : read_file)(course, path, error))
            return false;
    }
    for (size_t i = 0; i < course->overrides.count; i++)
        if (!set_key(course, &course->overrides.at[i], false, error))
            return false;
    return check_board(course, error);
}

void course_free(Course *course) {
    words_clear(&course->paths);
    pairs_clear(&course->overrides);
    words_clear(&course->texts);
}
