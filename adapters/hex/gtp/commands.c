// The table of GTP commands. Refusals start with the words that the GTP standard gives them.
#include <stdlib.h>

#include "adapters/hex/gtp/session.h"

static const double MOST_SECONDS = 1e9;

static bool refuse(const Call *call, const char *standard_words) {
    return fail(call->error, "%s: %s", standard_words, call->error->text);
}

static bool say(const Call *call, const char *text) {
    fputs(text, call->reply);
    return true;
}

static bool quit(const Call *call) {
    call->session->quitting = true;
    return true;
}

static bool start_game(GtpSession *session, const GtpHistory *history) {
    session->history = *history;
    session->conceded = RESULT_NONE;
    for (int colour = HEX_BLACK; colour <= HEX_WHITE; colour++)
        gtp_clock_restart(&session->clocks[colour]);
    failsafe_new_game(session->failsafe);
    return true;
}

static bool clear_board(const Call *call) {
    return start_game(call->session, &(GtpHistory){call->session->history.size});
}

static bool boardsize(const Call *call) {
    int64_t sides[2];
    for (size_t i = 0; i < 2; i++)
        if (!parse_integer(call->arguments[i % call->count], "the size", HEX_LEAST_SIZE,
                           HEX_MOST_SIZE, &sides[i], call->error))
            return refuse(call, "unacceptable size");
    if (sides[0] != sides[1])
        return fail(call->error, "unacceptable size: the board must be square");
    return start_game(call->session, &(GtpHistory){(int)sides[0]});
}

// A resignation is not kept in the history, since HexGui sends no `undo` for one.
static bool play_move(const Call *call, const char *move) {
    bool resigns = text_same_name(move, "resign");
    if (!resigns && !gtp_history_play(&call->session->history, call->colour, move, call->error))
        return refuse(call, "illegal move");
    call->session->conceded = resigns ? win_for(!call->colour) : RESULT_NONE;
    return true;
}

static bool play(const Call *call) {
    return play_move(call, call->arguments[1]);
}

// MoHex's command for a new game with these moves. Its swap leaves the stone where it is.
static bool play_game(const Call *call) {
    GtpHistory history = {call->session->history.size};
    for (size_t i = 0; i < call->count; i++) {
        const char *move = hex_is_swap(call->arguments[i]) ? "swap-sides" : call->arguments[i];
        if (!gtp_history_play(&history, gtp_history_next_colour(&history), move, call->error))
            return refuse(call, "illegal move");
    }
    return start_game(call->session, &history);
}

static bool genmove(const Call *call) {
    HexName move;
    return gtp_generate_move(call, &move) && play_move(call, move.text) && say(call, move.text);
}

static bool reg_genmove(const Call *call) {
    HexName move;
    return gtp_generate_move(call, &move) && say(call, move.text);
}

static bool undo(const Call *call) {
    if (call->session->history.count == 0)
        return fail(call->error, "cannot undo");
    call->session->history.count--;
    call->session->conceded = RESULT_NONE;
    return true;
}

static bool loadsgf(const Call *call) {
    int64_t move = NO_LIMIT;
    if (call->count > 1 &&
        !parse_integer(call->arguments[1], "the move number", 0, INT32_MAX, &move, call->error))
        return refuse(call, "syntax error");
    GtpHistory history;
    if (!gtp_load(call->arguments[0], move, &history, call->error))
        return refuse(call, "cannot load file");
    return start_game(call->session, &history);
}

// Match scripts compare the two programs' answers letter by letter, so ours are benzene's.
static bool final_score(const Call *call) {
    Stones stones = gtp_history_board(&call->session->history, call->colour);
    char *fen = stones_fen(&stones, call->colour);
    Result result;
    bool ok = gtp_result(call, fen, &result);
    free(fen);
    if (!ok)
        return false;
    if (result == RESULT_NONE)
        result = call->session->conceded;
    if (result == RESULT_NONE)
        return fail(call->error, "cannot score: the game is not over");
    return say(call, result == RESULT_P1_WIN ? "B+" : "W+");
}

static bool showboard(const Call *call) {
    const GtpHistory *history = &call->session->history;
    Stones stones = gtp_history_board(history, gtp_history_next_colour(history));
    fputs("\n  ", call->reply);
    for (int col = 0; col < stones.size; col++)
        fprintf(call->reply, " %c", 'a' + col);
    for (int row = 0; row < stones.size; row++) {
        fprintf(call->reply, "\n%*d", row + 3, row + 1);
        for (int col = 0; col < stones.size; col++)
            fprintf(call->reply, " %c", stones.at[row][col]);
    }
    return true;
}

static bool time_settings(const Call *call) {
    double main_time, period;
    int64_t stones;
    if (!parse_real(call->arguments[0], "main time", 0, MOST_SECONDS, &main_time, call->error) ||
        !parse_real(call->arguments[1], "overtime", 0, MOST_SECONDS, &period, call->error) ||
        !parse_integer(call->arguments[2], "stones", 0, INT32_MAX, &stones, call->error))
        return refuse(call, "syntax error");
    for (int colour = HEX_BLACK; colour <= HEX_WHITE; colour++)
        gtp_clock_set(&call->session->clocks[colour], 1000 * main_time, 1000 * period, stones);
    return true;
}

static bool time_left(const Call *call) {
    double left;
    int64_t stones = 0;
    if (!parse_real(call->arguments[1], "time", -MOST_SECONDS, MOST_SECONDS, &left, call->error) ||
        (call->count > 2 &&
         !parse_integer(call->arguments[2], "stones", 0, INT32_MAX, &stones, call->error)))
        return refuse(call, "syntax error");
    gtp_clock_correct(&call->session->clocks[call->colour], 1000 * left, stones);
    return true;
}

static bool set_allow_swap(void *context, const char *text, const char *origin, Error *error) {
    (void)origin;
    GtpSession *session = context;
    bool before = session->allow_swap;
    if (parse_boolean(text, "allow_swap", &session->allow_swap, error) &&
        (session->allow_swap == before || gtp_start_engine(session, error)))
        return true;
    session->allow_swap = before;
    return false;
}

static bool set_level(void *context, const char *text, const char *origin, Error *error) {
    GtpSession *session = context;
    Pairs before = {0};
    pairs_set_all(&before, &session->options);
    pairs_set(&session->options, "Level", text, origin);
    bool ok = gtp_start_engine(session, error);
    if (!ok)
        pairs_replace(&session->options, &before);
    pairs_clear(&before);
    return ok;
}

// With no arguments, lists the settings in the form from which HexGui makes a dialog.
static bool parameters(const Call *call) {
    GtpSession *session = call->session;
    const Flag keys[] = {{"allow_swap", CALL_FLAG(session, set_allow_swap)},
                         {"level", CALL_FLAG(session, set_level)},
                         {"movetime", INTEGER_FLAG(&session->settings.movetime, NO_LIMIT, 1e9)},
                         {"depth", INTEGER_FLAG(&session->settings.depth, NO_LIMIT, 1e6)},
                         {"analysistime", INTEGER_FLAG(&session->analysis_ms, 1, 1e9)},
                         {"solvetime", INTEGER_FLAG(&session->solve_ms, 1, 1e9)}};
    if (call->count == 1)
        return fail(call->error, "syntax error: '%.60s' needs a value", call->arguments[0]);
    if (call->count == 2)
        return flag_set(keys, COUNT(keys), call->arguments[0], call->arguments[1], "", NULL,
                        call->error);
    const char *level = pairs_get(&session->options, "Level");
    fprintf(call->reply,
            "\n[bool] allow_swap %d\n[string] level %s\n[string] movetime %lld\n"
            "[string] depth %lld\n[string] analysistime %lld\n[string] solvetime %lld",
            session->allow_swap, level ? level : "10", (long long)session->settings.movetime,
            (long long)session->settings.depth, (long long)session->analysis_ms,
            (long long)session->solve_ms);
    return true;
}

// Those that PlayHex's worker sets. One of MoHex's games is a node of its tree.
static bool mohex_parameters(const Call *call) {
    GtpSession *session = call->session;
    double seconds = -1;
    const Flag keys[] = {{"max_games", INTEGER_FLAG(&session->nodes, 1, 1e15)},
                         {"max_time", REAL_FLAG(&seconds, 0, 1e6)},
                         {"max_memory", NOTED_FLAG("it has no effect; the option Hash sets that")},
                         {"reuse_subtree", NOTED_FLAG("it has no effect")}};
    if (!flag_set(keys, COUNT(keys), call->arguments[0], call->arguments[1], "", NULL, call->error))
        return false;
    if (seconds >= 0)
        session->settings.movetime = (int64_t)(1000 * seconds);
    return true;
}

static const char ANALYZE_COMMANDS[] = "pspairs/Move values/plywood-move-values %m\n"
                                       "string/Solve/dfpn-solve-state %m\n"
                                       "param/Settings/param_plywood\n"
                                       "string/Show board/showboard";

static bool list_commands(const Call *call);
static bool known_command(const Call *call);

static const struct {
    const char *name;
    bool (*run)(const Call *call);
    size_t fewest, most; // arguments
    bool takes_colour;
    const char *reply; // instead of `run`, where it is always the same
} COMMANDS[] = {
    {"protocol_version", .reply = "2"},
    {"name", .reply = "Plywood"},
    {"version", .reply = PLYWOOD_VERSION},
    {"known_command", known_command, 1, 1},
    {"list_commands", list_commands},
    {"quit", quit},
    {"boardsize", boardsize, 1, 2},
    {"clear_board", clear_board},
    {"komi", NULL, 1, 1, .reply = ""},
    {"play", play, 2, 2, true},
    {"play-game", play_game, 0, SIZE_MAX},
    {"genmove", genmove, 1, 1, true},
    {"reg_genmove", reg_genmove, 1, 1, true},
    {"undo", undo},
    {"loadsgf", loadsgf, 1, 2},
    {"final_score", final_score},
    {"showboard", showboard},
    {"time_settings", time_settings, 3, 3},
    {"time_left", time_left, 2, 3, true},
    {"gogui-interrupt", .reply = ""}, // being listed tells GoGui that `# interrupt` works
    {"hexgui-analyze_commands", .reply = ANALYZE_COMMANDS},
    {"plywood-move-values", gtp_move_values, 0, 1, true},
    {"dfpn-solve-state", gtp_solve, 0, 1, true},
    {"param_dfpn", NULL, 0, 2, .reply = ""}, // the solve button sends it first
    {"param_game", parameters, 0, 2},        // where MoHex has allow_swap
    {"param_plywood", parameters, 0, 2},
    {"param_mohex", mohex_parameters, 2, 2},
};

static bool list_commands(const Call *call) {
    for (size_t i = 0; i < COUNT(COMMANDS); i++)
        fprintf(call->reply, i ? "\n%s" : "%s", COMMANDS[i].name);
    return true;
}

static bool known_command(const Call *call) {
    return say(call, names_find(NAMES(COMMANDS), call->arguments[0]) >= 0 ? "true" : "false");
}

static bool parse_colour(const char *text, int *colour, Error *error) {
    static const char *const SPELLINGS[] = {"black", "white", "b", "w"};
    int index = names_find(NAMES(SPELLINGS), text);
    *colour = index % 2;
    return index >= 0 || fail(error, "syntax error: '%.40s' is not a colour", text);
}

bool gtp_execute(GtpSession *session, Words command, FILE *reply, Error *error) {
    const char *word = words_take(&command);
    int index = word ? names_find(NAMES(COMMANDS), word) : -1;
    if (index < 0)
        return fail(error, "unknown command");
    if (command.count < COMMANDS[index].fewest || command.count > COMMANDS[index].most)
        return fail(error, "syntax error: too %s arguments for %s",
                    command.count < COMMANDS[index].fewest ? "few" : "many", COMMANDS[index].name);
    Call call = {session, command.at, command.count, gtp_history_next_colour(&session->history),
                 reply,   error};
    if (COMMANDS[index].reply)
        return say(&call, COMMANDS[index].reply);
    return (!COMMANDS[index].takes_colour || command.count == 0 ||
            parse_colour(command.at[0], &call.colour, error)) &&
           COMMANDS[index].run(&call);
}
