// `plywood play`: a person against an engine or another person, at the terminal.

#include "adapters/commands/play/session.h"
#include "adapters/core/arena/roster.h"
#include "adapters/core/cli/commands.h"
#include "adapters/core/cli/flags.h"
#include "adapters/core/cli/repeats.h"
#include "adapters/core/game/engine.h"
#include "adapters/core/io/text/print.h"
#include "adapters/core/records/game_format.h"
#include "protocol/os/entropy.h"

enum { DEFAULT_LEVEL = 5, THINKING_MS = 1000, FORGIVEN_DELAY_MS = 10000 };

typedef struct {
    CommandLine line;
    Roster roster;
    Pairs rules;
    const char *game, *side, *fen, *load, *referee;
    int64_t level, movetime, seed;
    bool two_people;
} PlaySettings;

static bool read_flags(PlaySettings *settings, Words arguments, Error *error) {
    const Flag flags[] = {
        {"level", "1-10", "the engine's strength (5)",
         INTEGER_FLAG(&settings->level, 1, HIGHEST_LEVEL)},
        {"side", "SIDE", "yours: first, second, or a name such as white (first)",
         TEXT_FLAG(&settings->side)},
        {"human", "", "play against another person", SWITCH_FLAG(&settings->two_people)},
        {"engine", "CMD|KEY=VALUE...", "the opponent, with the keys of `plywood match`",
         GROUP_FLAG(&settings->roster, roster_engine_flag)},
        {"movetime", "MS", "the time for an engine's move, and for a hint (1000)",
         INTEGER_FLAG(&settings->movetime, 1, 1e9)},
        {"rules", "NAME=VALUE...", "the board's size and variants",
         GROUP_FLAG(&settings->rules, add_pair)},
        {"fen", "POSITION", "start from here", TEXT_FLAG(&settings->fen)},
        {"load", "FILE", "go on with a saved game", TEXT_FLAG(&settings->load)},
        {"seed", "N", "make the engine's chance choices repeat",
         INTEGER_FLAG(&settings->seed, 0, INT32_MAX)},
        {"referee", "CMD", "the engine that knows the rules, and gives hints (ply-GAME)",
         TEXT_FLAG(&settings->referee)},
        {"game", "GAME", "the game, for an INI file", TEXT_FLAG(&settings->game)},
    };
    settings->line = (CommandLine){"play",
                                   "GAME [FLAG...]",
                                   "Plays a game with you at the terminal. Type `help` in it.",
                                   "plywood play hex --level 3 --rules Size=7",
                                   FLAGS(flags),
                                   roster_entry,
                                   &settings->roster,
                                   &settings->rules};
    return command_line_read(&settings->line, arguments, error) &&
           command_line_game(&settings->line, &settings->game, error);
}

static bool choose_side(const PlaySettings *settings, Session *session, Error *error) {
    const char *names[] = {
        "first", "second", "p1", "p2", session->sides.at[0], session->sides.at[1]};
    int index = names_choose(NAMES(names), settings->side, "side", error);
    session->engine_side = index % 2 == 0;
    return index >= 0;
}

static bool choose_engine(PlaySettings *settings, Session *session, Error *error) {
    Roster *roster = &settings->roster;
    roster->default_movetime = session->adviser.tc.movetime;
    if (!roster_build(roster, settings->game, &settings->line.options, 1, error))
        return false;
    if (roster->count > 1)
        return fail(error, "there are %d engines; choose one with --engine", roster->count);
    Player *engine = session->engine = &roster->players[0];
    if (settings->movetime && engine->tc.movetime != NO_LIMIT &&
        engine->tc.movetime != settings->movetime)
        print_warning("movetime is given twice: %lld counts, not %lld",
                      (long long)settings->movetime, (long long)engine->tc.movetime);
    if (settings->movetime)
        engine->tc.movetime = settings->movetime;
    engine->tc.margin = max64(engine->tc.margin, FORGIVEN_DELAY_MS);
    if (settings->level)
        set_level_option(&engine->options, settings->level, &settings->line.given);
    else if (roster->engine_count == 0 && !pairs_get(&engine->options, "Level"))
        pairs_set_number(&engine->options, "Level", DEFAULT_LEVEL);
    return true;
}

static bool prepare(PlaySettings *settings, Session *session, Error *error) {
    session->seed = settings->seed;
    session->person = player_for(NULL);
    player_rename(&session->person, "person");
    session->adviser = player_for(settings->game);
    player_rename(&session->adviser, "adviser");
    if (settings->referee)
        session->adviser.command = settings->referee;
    session->adviser.tc.movetime = settings->movetime ? settings->movetime : THINKING_MS;
    session->adviser.tc.margin = FORGIVEN_DELAY_MS;
    session->referee_command = session->adviser.command;
    return settings->two_people || choose_engine(settings, session, error);
}

// Setting up the plain start position tells the names of the game's sides and rules.
static bool ask_about_game(const PlaySettings *settings, Session *session, Error *error) {
    return session_adopt(session, &(GameLine){.game = text_copy(settings->game)}, NO_LIMIT, error);
}

// A fen, or a line in one of the game's own formats, which may bring moves and rules.
static bool read_position(const char *text, const Session *session, GameLine *line, Error *error) {
    json_t *record = NULL;
    const char *game = session->line.game;
    if (text && !game_format_read_line(text, game, &record, error))
        return false;
    if (!record) {
        *line = (GameLine){.game = text_copy(game)};
        line_set_start(line, text);
        return true;
    }
    bool ok = line_read(line, record, session->rule_names, error) &&
              (text_same_name(line->game, game) || fail(error, "this is a game of %s", line->game));
    json_decref(record);
    if (!ok)
        line_free(line);
    return ok;
}

static bool play(PlaySettings *settings, Session *session, Error *error) {
    GameLine line;
    if (!read_position(settings->fen, session, &line, error))
        return false;
    Pairs *options = session->engine ? &session->engine->options : &settings->line.options;
    move_options_to_rules(options, session->rule_names, &settings->rules);
    pairs_set_all(&line.rules, &settings->rules);
    if (!session_adopt(session, &line, NO_LIMIT, error) ||
        (settings->load && !session_load(session, settings->load, error)))
        return false;
    if (session->engine) {
        const char *level = pairs_get(&session->engine->options, "Level");
        printf("You are %s, against %s%s%s.\n", session->sides.at[!session->engine_side],
               session->engine->name, level ? " at level " : "", level ? level : "");
    }
    printf("%s\nType `help` for the commands.\n", board_notation(settings->game));
    return session_run(session, error);
}

static int play_command(Words arguments) {
    PlaySettings settings = {.side = "first", .seed = (int64_t)(entropy() % INT32_MAX)};
    Session session = {0};
    Error error;
    bool understood =
        read_flags(&settings, arguments, &error) && prepare(&settings, &session, &error);
    bool ok = understood && ask_about_game(&settings, &session, &error) &&
              (understood = choose_side(&settings, &session, &error)) &&
              play(&settings, &session, &error);
    int status = command_status(&settings.line, understood, ok, &error);
    session_free(&session);
    roster_free(&settings.roster);
    pairs_clear(&settings.rules);
    command_line_free(&settings.line);
    return status;
}

SUBCOMMAND(play_command, "play", NULL, "GAME", "play at the terminal")
