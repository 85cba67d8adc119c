// `plywood connect gobblet`: its settings, and what it does about each line of the manager's.
#include <string.h>

#include "adapters/core/cli/commands.h"
#include "adapters/core/io/text/escape.h"
#include "adapters/gobblet/course.h"
#include "adapters/gobblet/gobblet_client.h"

enum { DEFAULT_GRACE_MS = 1000, MOST_LINES_SHOWN = 10 };

static const char *const PROMPTING_NAMES[] = {"auto", "yes", "no"};
static const char *const NEWLINE_NAMES[] = {"crlf", "lf"}, *const NEWLINES[] = {"\r\n", "\n"};

static void note(const char *understood) {
    channel_log("gobblet", "#", understood);
}

static void meet_own_manager(GobbletClient *gobblet) {
    Client *client = &gobblet->client;
    note("this is Plywood's manager, so the patterns are replaced by its dialect");
    phrases_for_own_manager(&gobblet->phrases);
    gobblet->is_ours = true;
    gobblet->prompts = PROMPTS_ALWAYS;
    gobblet->ready = "READY";
    gobblet->send = "{move}";
    if (gobblet->hello.count == 0 && client->settings.watch)
        channel_send(client->channel, "WATCH %s", gobblet->follow ? gobblet->follow : "");
    else if (gobblet->hello.count == 0)
        channel_send(client->channel, "NAME %s", client->settings.name);
}

// What only our own manager tells: the names and the time limit.
static void read_own_details(GobbletClient *gobblet, const char *line, const Meaning *meaning) {
    const char *players = text_after(line, "GAME "), *bar = strstr(line, " | ");
    Error ignored;
    if (meaning->side != NO_SIDE) {
        snprintf(gobblet->opponent, sizeof gobblet->opponent, "%s", line + strlen("START WHITE "));
    } else if (meaning->says[PHRASE_PROMPT]) {
        parse_integer(line + strlen("GO "), "", 1, INT32_MAX, &gobblet->limit_ms, &ignored);
    } else if (gobblet->client.settings.watch && players && bar > players) {
        snprintf(gobblet->opponent, sizeof gobblet->opponent, "%.*s vs %s", (int)(bar - players),
                 players, bar + strlen(" | "));
        turns_begin_game(gobblet, NO_SIDE);
    }
}

static bool is_under_way(const GobbletClient *gobblet) {
    return gobblet->in_game && (*gobblet->last_move || gobblet->refused.count > 0);
}

// Whether the line starts a game by giving us a colour. Colours are also named in results, relayed
// moves and prompts, and ours may be told twice.
static bool gives_colour(const GobbletClient *gobblet, const Meaning *meaning) {
    const bool *says = meaning->says;
    if (meaning->side == NO_SIDE || gobblet->client.settings.watch ||
        (says[PHRASE_OVER] && (gobblet->in_game || gobblet->client.games > 0)))
        return false;
    if (!gobblet->in_game || referee_situation(gobblet->client.referee)->result != RESULT_NONE)
        return !gobblet->in_game || !(says[PHRASE_MOVE] || says[PHRASE_PROMPT]);
    return !says[PHRASE_MOVE] && !says[PHRASE_PROMPT] &&
           (meaning->side != gobblet->side ||
            (is_under_way(gobblet) && !gobblet->moved_unprompted));
}

static void take_colour(GobbletClient *gobblet, int side) {
    note(side ? "a new game, as Black" : "a new game, as White");
    if (is_under_way(gobblet))
        turns_end_game(gobblet, RESULT_NONE);
    if (gobblet->ready)
        gobblet_send(gobblet, gobblet->ready, "");
    turns_begin_game(gobblet, side);
}

// Returns whether the line meant anything to the game.
static bool follow_game(GobbletClient *gobblet, const char *line, const Meaning *meaning) {
    const bool *says = meaning->says;
    bool begins = gives_colour(gobblet, meaning);
    if (begins)
        take_colour(gobblet, meaning->side);
    bool refuses = says[PHRASE_REFUSED] && !says[PHRASE_OVER] && turns_hear_refusal(gobblet);
    // Between games, the move in "White won with 5112" does not start another.
    bool moves = says[PHRASE_MOVE] && !says[PHRASE_REFUSED] &&
                 (gobblet->in_game || !says[PHRASE_OVER]) &&
                 turns_hear_move(gobblet, meaning->move);
    if (refuses || moves)
        note(refuses ? "our move is refused" : "a move, or its echo");
    if (says[PHRASE_OVER] && !begins) {
        note(gobblet->in_game ? "the game is over" : "no game is in progress");
        turns_end_game(gobblet, phrases_result(line, gobblet->side));
    } else if (says[PHRASE_PROMPT]) {
        note("a prompt");
        turns_hear_prompt(gobblet);
    }
    turns_consider(gobblet);
    return refuses || moves || meaning->side != NO_SIDE || says[PHRASE_OVER] || says[PHRASE_PROMPT];
}

static void ignore(GobbletClient *gobblet, const char *line) {
    if (gobblet->is_ours || !line[strspn(line, " \t")])
        return;
    note("ignored; if it matters, set a pattern: white, black, move, prompt, over or done");
    if (gobblet->lines_shown++ < MOST_LINES_SHOWN)
        print_line(stderr, "The manager says (ignored): %.200s", line);
}

static void on_line(Client *client, const char *line) {
    GobbletClient *gobblet = (GobbletClient *)client;
    Meaning meaning = phrases_read(&gobblet->phrases, line);
    if (gobblet->is_ours)
        read_own_details(gobblet, line, &meaning);
    if (!gobblet->is_ours && text_equal(line, GOBBLET_BANNER)) {
        meet_own_manager(gobblet);
    } else if (meaning.says[PHRASE_EXPELLED]) {
        client_fail(client, "the manager turned us out: %.200s", line);
    } else if (meaning.says[PHRASE_DONE]) {
        note("the tournament is over");
        turns_end_game(gobblet, phrases_result(line, gobblet->side));
        client_finish(client);
    } else if (meaning.says[PHRASE_ASKS_NAME] && !is_under_way(gobblet)) {
        note("a request for our name");
        gobblet_send(gobblet, "{name}", "");
    } else if (!follow_game(gobblet, line, &meaning)) {
        ignore(gobblet, line);
    }
}

// Other managers may have no last word, so a hang-up after a finished game is a proper end.
static bool may_close(Client *client) {
    GobbletClient *gobblet = (GobbletClient *)client;
    if (referee_situation(client->referee)->result != RESULT_NONE)
        turns_end_game(gobblet, RESULT_NONE);
    if (!gobblet->is_ours && client->games == 0)
        print_warning("no game was finished. --log FILE shows how each line was understood");
    return !gobblet->is_ours && !gobblet->in_game && client->games > 0;
}

static bool apply_settings(GobbletClient *gobblet, Error *error) {
    Client *client = &gobblet->client;
    if (client->settings.human && client->settings.watch)
        return fail(error, "choose --human or --watch, not both");
    if (!strstr(gobblet->send, "{move}"))
        return fail(error, "send must contain {move}");
    client->settings.name =
        words_adopt(&client->settings.line.texts, nickname_clean(client->settings.name));
    // These two options are rules, so our referee must play by them too.
    for (size_t i = 0; i < client->settings.line.options.count; i++) {
        const Pair *pair = &client->settings.line.options.at[i];
        if (text_same_name(pair->name, "Reveal") || text_same_name(pair->name, "Repetition"))
            pairs_set(&client->settings.rules, pair->name, pair->value, pair->origin);
    }
    phrases_fill(&gobblet->phrases);
    return true;
}

static bool read_settings(GobbletClient *gobblet, Words arguments, Error *error) {
    Client *client = &gobblet->client;
    int newline = 0;
    const Flag flags[] = {
        CLIENT_FLAGS(&client->settings),
        {"watch", "", "draw the games in progress instead of playing",
         SWITCH_FLAG(&client->settings.watch)},
        {"follow", "NAME", "watch only this player's games", TEXT_FLAG(&gobblet->follow)},
        {"limit", "MS", "the manager's time for a move (25000)",
         INTEGER_FLAG(&gobblet->limit_ms, 1, 1e9)},
        {"newline", "crlf|lf", "what ends our lines (crlf)", CHOICE_FLAG(&newline, NEWLINE_NAMES)},
        {"hello", "LINE", "send this on connecting; may repeat, and may contain {name}",
         CALL_FLAG(&gobblet->hello, add_word)},
        {"ready", "LINE", "send this on being given a colour", TEXT_FLAG(&gobblet->ready)},
        {"send", "LINE", "the form of our move ({move})", TEXT_FLAG(&gobblet->send)},
        {"prompts", "auto|yes|no", "whether the manager asks for each move (auto)",
         CHOICE_FLAG(&gobblet->prompts, PROMPTING_NAMES)},
        {"grace", "MS", "the wait for a prompt, until that is known (1000)",
         INTEGER_FLAG(&gobblet->grace_ms, 0, 1e9)},
        PHRASE_FLAGS(&gobblet->phrases),
    };
    client->settings.line = (CommandLine){
        "connect", "gobblet [FLAG...]",
        "Plays or watches at a Gobblet game manager, on port 9999 unless told otherwise.\n"
        "A PATTERN is an extended regular expression that replaces a tolerant default.",
        "plywood connect gobblet --name Team7 --movetime 5000 --log first-try.log", FLAGS(flags)};
    if (!client_read_settings(client, arguments, error))
        return false;
    client->dialect.newline = NEWLINES[newline];
    client->settings.watch |= gobblet->follow != NULL;
    return apply_settings(gobblet, error);
}

static void say_hello(Client *client) {
    GobbletClient *gobblet = (GobbletClient *)client;
    for (size_t i = 0; i < gobblet->hello.count; i++)
        gobblet_send(gobblet, gobblet->hello.at[i], "");
}

static int connect_gobblet(Words arguments) {
    GobbletClient gobblet = {{{"gobblet", .on_line = on_line, .on_connected = say_hello, may_close},
                              {.port = GOBBLET_PORT, CLIENT_DEFAULTS}},
                             .send = "{move}",
                             .limit_ms = GOBBLET_MOVE_MS,
                             .grace_ms = DEFAULT_GRACE_MS};
    Error error;
    turns_init(&gobblet);
    int status = client_main(&gobblet.client, read_settings(&gobblet, arguments, &error), &error);
    turns_free(&gobblet);
    phrases_free(&gobblet.phrases);
    words_clear(&gobblet.hello);
    return status;
}

SUBCOMMAND(connect_gobblet, "connect", "gobblet", "", "play or watch at a Gobblet game manager")
