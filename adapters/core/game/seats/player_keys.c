// The keys of `-engine`: our own, and those of fastchess and cutechess-cli.
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "adapters/core/cli/flags.h"
#include "adapters/core/cli/shell.h"
#include "adapters/core/game/seats/player.h"
#include "protocol/os/child.h"

static const double MOST_MS = 1e10;

// The unit may be written, as in 0.1s.
static bool parse_seconds(const char *text, int64_t *milliseconds, Error *error) {
    size_t length = strlen(text);
    char *number = text_format("%.*s", (int)length - (length > 1 && text[length - 1] == 's'), text);
    double seconds = 0;
    bool ok = parse_real(number, "a time in seconds", 0, MOST_MS / 1000, &seconds, error);
    *milliseconds = llround(1000 * seconds);
    free(number);
    return ok;
}

static bool set_seconds(void *milliseconds, const char *text, const char *origin, Error *error) {
    (void)origin;
    return parse_seconds(text, milliseconds, error);
}

// Cuts the part before `separator` from the front of the text. Without one, gives "0".
static const char *take_part(char **text, const char *separator) {
    return strstr(*text, separator) ? strsep(text, separator) : "0";
}

static bool is_infinite(const char *text) {
    return text_same_name(text, "inf") || text_same_name(text, "infinite");
}

// [MOVES/][MINUTES:]SECONDS[+INCREMENT]
static bool parse_time_control(char *text, TimeControl *tc, Error *error) {
    const char *moves = take_part(&text, "/"), *minutes_text = take_part(&text, ":");
    const char *seconds = strsep(&text, "+");
    double minutes;
    if (!parse_integer(is_infinite(moves) ? "0" : moves, "moves", 0, 100000, &tc->moves, error) ||
        !parse_real(minutes_text, "minutes", 0, 100000, &minutes, error) ||
        !parse_seconds(seconds, &tc->clock, error))
        return false;
    tc->clock += llround(60000 * minutes);
    return parse_seconds(text ? text : "0", &tc->increment, error);
}

static bool set_time_control(void *target, const char *text, const char *origin, Error *error) {
    (void)origin;
    TimeControl *tc = target;
    if (is_infinite(text)) {
        tc->clock = NO_LIMIT;
        tc->increment = tc->moves = 0;
        tc->timeout = (int64_t)MOST_MS;
        return true;
    }
    char *copy = text_copy(text);
    bool ok = parse_time_control(copy, tc, error);
    free(copy);
    return ok || fail(error,
                      "tc must be SECONDS or SECONDS+INCREMENT, as in 10+0.1, 1:30 or 40/60, "
                      "not '%.60s'",
                      text);
}

static bool set_clock_kind(void *target, const char *text, const char *origin, Error *error) {
    (void)origin;
    static const char *const KINDS[] = {
        [FAIR_CLOCK] = "fair", [CPU_CLOCK] = "cpu", [WALL_CLOCK] = "wall"};
    int kind = *(int *)target = names_choose(NAMES(KINDS), text, "clock", error);
    static bool has_warned;
    if (kind == FAIR_CLOCK && !child_tells_if_runnable() && !has_warned) {
        fputs("warning: on this system clock=fair is the wall clock\n", stderr);
        has_warned = true;
    }
    return kind >= 0 &&
           (kind != CPU_CLOCK || child_tells_cpu_time() ||
            fail(error, "clock=cpu: this system does not tell another program's CPU time"));
}

static bool set_sandbox(void *sandbox, const char *text, const char *origin, Error *error) {
    (void)origin;
    bool on = false, is_auto = text_same_name(text, "auto");
    if (text_same_name(text, "nobody")) {
        *(int *)sandbox = SANDBOX_NOBODY;
        return true;
    }
    if (!is_auto && !parse_boolean(text, "sandbox", &on, error))
        return fail(error, "sandbox must be on, off, auto or nobody, not '%.60s'", text);
    *(int *)sandbox = is_auto ? SANDBOX_AUTO : on ? SANDBOX_ON : SANDBOX_OFF;
    return true;
}

static bool set_restart(void *restarts, const char *text, const char *origin, Error *error) {
    (void)origin;
    return parse_boolean(text_same_name(text, "auto") ? "off" : text, "restart", restarts, error);
}

static bool scale_patience(void *target, const char *text, const char *origin, Error *error) {
    (void)origin;
    TimeControl *tc = target;
    double factor;
    if (!parse_real(text, "tscale", 0.1, 1000, &factor, error))
        return false;
    tc->starttime = llround(fmin((double)tc->starttime * factor, MOST_MS));
    tc->timeout = llround(fmin((double)tc->timeout * factor, MOST_MS));
    return true;
}

static bool add_arguments(void *arguments, const char *text, const char *origin, Error *error) {
    (void)origin;
    return shell_split(text, arguments, error);
}

// cutechess-cli writes the end of a line as the two characters \n.
static bool add_lines(void *lines, const char *text, const char *origin, Error *error) {
    (void)origin, (void)error;
    for (const char *end; (end = strstr(text, "\\n")); text = end + 2)
        words_adopt(lines, must_exist(strndup(text, (size_t)(end - text))));
    if (*text)
        words_append(lines, text);
    return true;
}

static bool set_debug(void *lines, const char *text, const char *origin, Error *error) {
    bool on;
    return parse_boolean(text, "debug", &on, error) &&
           add_word(lines, on ? "debug on" : "debug off", origin, error);
}

static bool set_key(Player *player, const char *key, const char *value, const char *origin,
                    Error *error) {
    TimeControl *tc = &player->tc;
    const Flag keys[] = {
        {"name", TEXT_FLAG(&player->name)},
        {"id", TEXT_FLAG(&player->student)},
        {"cmd", TEXT_FLAG(&player->program)},
        {"arg", CALL_FLAG(&player->arguments, add_word)},
        {"args", CALL_FLAG(&player->arguments, add_arguments)},
        {"dir", TEXT_FLAG(&player->dir)},
        {"stderr", TEXT_FLAG(&player->error_file)},
        {"classpath", TEXT_FLAG(&player->classpath)},
        {"sandbox", CALL_FLAG(&player->sandbox, set_sandbox)},
        {"memory", INTEGER_FLAG(&player->memory, 0, 1e9)},
        {"proto", .type = FLAG_CHOICE, &player->proto,
         .choices = NAMES_OF(SEAT_KINDS, SEAT_KIND_COUNT)},
        {"init", CALL_FLAG(&player->init, add_word)},
        {"initstr", CALL_FLAG(&player->init, add_lines)},
        {"debug", CALL_FLAG(&player->init, set_debug)},
        {"ponder", SWITCH_FLAG(&player->ponders)},
        {"restart", CALL_FLAG(&player->restarts, set_restart)},
        {"whitepov", SWITCH_FLAG(&player->scores_for_p1)},
        {"movetime", INTEGER_FLAG(&tc->movetime, 0, MOST_MS)},
        {"st", CALL_FLAG(&tc->movetime, set_seconds)},
        {"tc", CALL_FLAG(tc, set_time_control)},
        {"depth", INTEGER_FLAG(&tc->depth, 0, 1e6)},
        {"plies", INTEGER_FLAG(&tc->depth, 0, 1e6)},
        {"nodes", INTEGER_FLAG(&tc->nodes, 0, 1e15)},
        {"clock", CALL_FLAG(&tc->clock_kind, set_clock_kind)},
        {"timemargin", INTEGER_FLAG(&tc->margin, 0, MOST_MS)},
        {"timeout", INTEGER_FLAG(&tc->timeout, 1, MOST_MS)},
        {"starttime", INTEGER_FLAG(&tc->starttime, 1, MOST_MS)},
        {"tscale", CALL_FLAG(tc, scale_patience)},
        {"option.", REFUSED_FLAG("write an option as option.NAME=VALUE")},
        {"book", REFUSED_FLAG("Polyglot books exist only in chess; use -openings")},
        {"bookdepth", REFUSED_FLAG("Polyglot books exist only in chess; use -openings")},
        {"trust", REFUSED_FLAG("only XBoard's chess engines claim results; the referee decides")},
        {"conf", REFUSED_FLAG("engines.json is not read; use [engine NAME] in a --config file")},
    };
    return flag_set(keys, COUNT(keys), key, value, origin, &player->texts, error);
}

bool player_set(Player *player, const char *key, const char *value, const char *origin,
                Error *error) {
    static const char *const PARTS_OF_COMMAND[] = {"cmd", "arg", "args", "dir"};
    if (strncasecmp(key, "option.", strlen("option.")) == 0 && key[strlen("option.")]) {
        pairs_set(&player->options, key + strlen("option."), value, origin);
        return true;
    }
    if (!set_key(player, key, value, origin, error))
        return false;
    if (player->program && names_find(NAMES(PARTS_OF_COMMAND), key) >= 0)
        player->command =
            command_with(player->program, player->dir, player->arguments, &player->texts);
    return true;
}

bool player_word_is_switch(const char *word) {
    static const char *const SWITCHES[] = {"ponder", "whitepov", "debug", "trust"};
    return names_find(NAMES(SWITCHES), word) >= 0;
}

// An option's name may have blanks in it.
bool player_word_is_command(const char *word) {
    return !text_after(word, "option.") && !player_word_is_switch(word) &&
           strcspn(word, "=") >= strcspn(word, " /");
}
