#include "adapters/commands/solve/helper_engine.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/game/position_text.h"

enum { HELPER_HASH = 16 };

static void on_reply(void *context, const Reply *reply) {
    HelperEngine *helper = context;
    if (reply->kind == REPLY_REFUSAL && !*helper->refusal.text)
        error_set(&helper->refusal, "%s", reply->text);
}

// It shares the solver's options, such as where the tables are.
bool helper_open(HelperEngine *helper, const EngineSettings *settings, Error *error) {
    helper->engine = engine_new(&(EngineSetup){settings->referee, .options = &settings->rules,
                                               .on_reply = on_reply, .context = helper});
    if (!await(engine_start(helper->engine, HANDSHAKE_MS), error))
        return false;
    Driver *driver = helper->engine->driver;
    const Pairs *options = &settings->engine->options;
    for (size_t i = 0; i < options->count; i++)
        driver_set_option(driver, options->at[i].name, options->at[i].value, &(Error){0});
    driver_set_number(driver, "Hash", HELPER_HASH);
    driver_set_number(driver, "MoveOverhead", 0);
    driver_set_option(driver, "Agent", "best", &(Error){0});
    driver_set_option(driver, "OwnBook", "false", &(Error){0});
    return true;
}

void helper_close(HelperEngine *helper) {
    engine_free(helper->engine);
}

bool has_history(const char *position) {
    return strstr(position, " moves ") != NULL;
}

static char *position_after(const char *position, const char *move) {
    return text_format("%s %s%s", position, has_history(position) ? "" : "moves ", move);
}

static void send_position(const HelperEngine *helper, const char *position) {
    driver_position(helper->engine->driver, text_after(position, "fen "), (Words){0});
}

char *helper_query(HelperEngine *helper, const char *position, const char *what, Error *error) {
    helper->refusal.text[0] = '\0';
    send_position(helper, position);
    bool ok =
        await(engine_query(helper->engine, what), error) &&
        (!*helper->refusal.text || fail(error, "'%.200s': %s", position, helper->refusal.text));
    return ok ? text_copy(helper->engine->answer) : NULL;
}

static bool ask_if(HelperEngine *helper, const char *position, const char *what, bool *answer,
                   Error *error) {
    char *text = helper_query(helper, position, what, error);
    bool ok = text && parse_boolean(text, what, answer, error);
    free(text);
    return ok;
}

Future *helper_search(HelperEngine *helper, const char *position, const Limits *limits) {
    send_position(helper, position);
    driver_go(helper->engine->driver, limits);
    return engine_expect(helper->engine, REPLY_BESTMOVE, INFINITY);
}

// A finished game keeps its last move, since a fen may not show how it ended.
static bool describe_end(HelperEngine *helper, Branch *branch, Error *error) {
    Limits limits = limits_none();
    limits.solve = true;
    if (!await(helper_search(helper, branch->position, &limits), error))
        return false;
    branch->verdict = text_copy(helper_report(helper)->verdict);
    return true;
}

static bool forget_history(HelperEngine *helper, Branch *branch, Error *error) {
    char *fen = helper_query(helper, branch->position, "fen", error);
    branch->key = fen ? helper_query(helper, branch->position, "key", error) : NULL;
    if (branch->key) {
        free(branch->position);
        branch->position = text_format("fen %s", fen);
    }
    free(fen);
    return branch->key != NULL;
}

bool helper_follow(HelperEngine *helper, const char *position, const char *move, Branches *branches,
                   Error *error) {
    ARRAY_PUSH(branches->at, branches->count) =
        (Branch){text_copy(move), position_after(position, move)};
    Branch *branch = &branches->at[branches->count - 1];
    bool p1_before, p1_after, is_over;
    if (!ask_if(helper, position, "p1turn", &p1_before, error) ||
        !ask_if(helper, branch->position, "p1turn", &p1_after, error) ||
        !ask_if(helper, branch->position, "gameover", &is_over, error))
        return false;
    branch->again = p1_before == p1_after;
    return is_over ? describe_end(helper, branch, error)
                   : has_history(position) || forget_history(helper, branch, error);
}

bool helper_follow_all(HelperEngine *helper, const char *position, Branches *branches,
                       Error *error) {
    char *list = helper_query(helper, position, "moves", error);
    Words moves = words_split(list ? list : "");
    bool ok = list != NULL;
    for (size_t i = 0; ok && i < moves.count; i++)
        ok = helper_follow(helper, position, moves.at[i], branches, error);
    free(moves.at);
    free(list);
    return ok;
}

// A game's history matters only if it has ended the game, or holds a position twice. A winning line
// never needs to repeat a position, so one earlier occurrence cannot turn a win into a draw.
static bool write_position(HelperEngine *helper, const Situation *situation, char **position,
                           Error *error) {
    *position = text_format("fen %s", situation->start);
    KeyMap seen = {0};
    bool ok = true, repeats = false;
    for (size_t ply = 0; ok; ply++) {
        char *key = helper_query(helper, *position, "key", error);
        ok = key != NULL;
        repeats |= ok && !keymap_add(&seen, hash_text(0, key), 0);
        free(key);
        if (ply == situation->moves.count)
            break;
        char *next = position_after(*position, situation->moves.at[ply]);
        free(*position);
        *position = next;
    }
    keymap_clear(&seen);
    if (!repeats && situation->result == RESULT_NONE) {
        free(*position);
        *position = text_format("fen %s", situation->fen);
    }
    return ok;
}

// Only a game that is won by points takes a target.
static bool ask_about_margins(HelperEngine *helper, ProofProblem *problem, Error *error) {
    Limits limits = limits_none();
    limits.solve = limits.has_target = true;
    limits.nodes = 0;
    bool ok = await(helper_search(helper, problem->position, &limits), error);
    problem->has_margins = !*helper_report(helper)->refusal.text;
    return ok;
}

bool helper_read_problem(HelperEngine *helper, const EngineSettings *settings, const char *text,
                         ProofProblem *problem, Error *error) {
    problem->game = text_copy(settings->game);
    pairs_set_all(&problem->rules, &settings->rules);
    Referee *referee = referee_new(loop_main(), settings->referee, &settings->rules);
    bool ok = (position_from_text(referee, settings->game, NULL, text ? text : "", error) ||
               fail(error, "position: %s", error->text)) &&
              write_position(helper, referee_situation(referee), &problem->position, error) &&
              ask_about_margins(helper, problem, error);
    referee_free(referee);
    return ok;
}
