// What a person can type besides a move. The seat is NULL once the game is over.
#include <stdlib.h>
#include <string.h>

#include "adapters/commands/play/saved.h"
#include "adapters/commands/play/session.h"
#include "adapters/core/io/files/output_file.h"
#include "protocol/base/text.h"
#include "protocol/os/path.h"

static bool ask_again(const char *message) {
    puts(message);
    return true;
}

static bool restart(Session *session) {
    session->paused = session->restart = true;
    return false;
}

static void on_advice(void *context, const char *problem) {
    Session *session = context;
    const Answer *answer = &session->advice->answer;
    if (problem)
        printf("There is no hint: %s\n", session->advice->fault.detail.text);
    else if (answer->info.score_kind == SCORE_MATE)
        printf("Hint: %s (a proved %s)\n", answer->move,
               answer->info.score > 0 ? "win" : "loss, against best play");
    else
        printf("Hint: %s\n", answer->move);
    human_seat_prompt(session->asker);
}

static bool hint(void *context, Seat *seat, const char *argument) {
    (void)argument;
    Session *session = context;
    if (!seat)
        return ask_again("The game is over.");
    if (!session->advice)
        session->advice = seat_new(&session->adviser, NULL);
    session->asker = seat;
    future_then(seat_ask_alone(session->advice, seat->setup.rules, seat->setup.seed,
                               referee_situation(session->game.referee)),
                on_advice, session);
    return false;
}

static bool undo(void *context, Seat *seat, const char *argument) {
    (void)argument;
    Session *session = context;
    if (!seat && session->game.reason != REASON_RULES && session->game.reason != REASON_MAXMOVES)
        return restart(session); // takes back a resignation or a forfeit
    for (size_t ply = session->line.moves.count; ply-- > 0;)
        if (session_is_person(session, session->movers[ply])) {
            printf("Took back %s.\n", session->line.moves.at[ply]);
            words_cut(&session->line.moves, ply);
            return restart(session);
        }
    return ask_again("There is no move to take back.");
}

static bool level(void *context, Seat *seat, const char *argument) {
    Session *session = context;
    if (!session->engine)
        return ask_again("No engine is playing.");
    Pairs *options = &session->engine->options;
    Error error;
    int64_t number;
    if (*argument) {
        if (!parse_integer(argument, "The level", 1, HIGHEST_LEVEL, &number, &error))
            return ask_again(error.text);
        if (!session->level_on_trial)
            pairs_replace(&session->options_before_level, options);
        session->level_on_trial = true;
        pairs_set(options, "Level", argument, "");
    }
    const char *value = pairs_get(options, "Level");
    printf("Level %s.\n", value ? value : "is the engine's own");
    return *argument && seat ? restart(session) : true;
}

static void set_own_file(Session *session, const char *path) {
    char *copy = path ? text_copy(path) : NULL;
    free(session->own_file);
    session->own_file = copy;
    session->own_checksum = output_checksum(copy);
}

// A file name may be typed with quotes, as it would be in a shell.
static char *unquoted(const char *name) {
    size_t length = strlen(name);
    bool quoted = length > 1 && strchr("'\"", name[0]) && name[length - 1] == name[0];
    return must_exist(strndup(name + quoted, length - (quoted ? 2 : 0)));
}

static bool save(void *context, Seat *seat, const char *argument) {
    (void)seat;
    Session *session = context;
    if (!*argument && !session->own_file)
        return ask_again("Which file? Try `save game.jsonl`.");
    char *path = *argument ? unquoted(argument) : text_copy(session->own_file);
    bool is_own = session->own_file && text_equal(path, session->own_file);
    Error error;
    uint64_t checksum = is_own ? output_checksum(path) : 0;
    if (checksum && checksum != session->own_checksum) {
        error_set(&error, "%s has been edited, so it is left alone: name another file.", path);
    } else if (saved_write(path, &session->line, &session->game, is_own, &error)) {
        set_own_file(session, path);
        error_set(&error, "Saved as %s.", path);
    }
    free(path);
    return ask_again(error.text);
}

// A record sets all the game's rules. What else was given with --rules stays.
static bool adopt_saved(Session *session, SavedGame *saved, const char *path, Error *error) {
    for (size_t i = 0; i < session->line.rules.count; i++) {
        const Pair *rule = &session->line.rules.at[i];
        bool is_replaced = saved->is_record ? session_is_rule(session, rule->name)
                                            : pairs_get(&saved->line.rules, rule->name) != NULL;
        if (!is_replaced)
            pairs_set(&saved->line.rules, rule->name, rule->value, rule->origin);
    }
    return session_adopt(session, &saved->line, NO_LIMIT, error) ||
           fail(error, "%s: %s%s", path,
                saved->is_one_line ? "not a saved game, nor a position: " : "", error->text);
}

bool session_load(Session *session, const char *argument, Error *error) {
    char *name = text_copy(argument), *blank = strrchr(name, ' ');
    int64_t number = 0;
    if (blank && !path_exists(name) && parse_integer(blank + 1, "", 1, 1e9, &number, error))
        *blank = '\0';
    char *path = unquoted(name);
    SavedGame saved;
    bool ok = saved_read(path, number, session->line.game, session->rule_names, &saved, error) &&
              (text_same_name(saved.line.game, session->line.game) ||
               fail(error, "%s holds a game of %s", path, saved.line.game));
    if (ok)
        ok = adopt_saved(session, &saved, path, error);
    else
        line_free(&saved.line);
    if (ok)
        set_own_file(session, saved.fills_the_file ? path : NULL);
    free(path);
    free(name);
    return ok;
}

static bool load(void *context, Seat *seat, const char *argument) {
    (void)seat;
    Error error;
    if (!*argument)
        return ask_again("Which file? Try `load game.jsonl`.");
    return session_load(context, argument, &error) ? restart(context) : ask_again(error.text);
}

static bool new_game(void *context, Seat *seat, const char *argument) {
    (void)seat, (void)argument;
    Session *session = context;
    GameLine line = {.game = text_copy(session->line.game)};
    pairs_set_all(&line.rules, &session->line.rules);
    Error error;
    if (!session_adopt(session, &line, session->seed % INT32_MAX, &error))
        return ask_again(error.text);
    set_own_file(session, NULL);
    return restart(session);
}

const HumanCommand PLAY_COMMANDS[] = {
    {"hint", "", "ask the engine what it would play", hint},
    {"undo", "", "take back your last move", undo},
    {"level", "1-10", "make the engine weaker or stronger", level},
    {"save", "FILE", "save the game", save},
    {"load", "FILE", "go on with a saved game; `load FILE N` for a match's N-th", load},
    {"new", "", "start again", new_game},
};

const size_t PLAY_COMMAND_COUNT = COUNT(PLAY_COMMANDS);
