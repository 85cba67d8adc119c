#include "adapters/commands/solve/helper_engine.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/game/referee.h"

enum { HELPER_HASH = 16 };

// It shares the solver's options, such as where the tables are.
bool helper_open(HelperEngine *helper, const EngineSettings *settings, double end_at,
                 Error *error) {
    helper->end_at = end_at;
    helper->engine = engine_new(&(EngineSetup){settings->referee, .options = &settings->rules});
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
    words_clear(&helper->texts);
    free(helper->branches.at);
}

bool has_history(const char *position) {
    return strstr(position, " moves ") != NULL;
}

static const char *position_after(HelperEngine *helper, const char *position, const char *move) {
    return words_adopt(&helper->texts, text_format("%s %s%s", position,
                                                   has_history(position) ? "" : "moves ", move));
}

static void send_position(const HelperEngine *helper, const char *position) {
    driver_position(helper->engine->driver, text_after(position, "fen "), (Words){0});
}

const char *helper_query(HelperEngine *helper, const char *position, const char *what,
                         Error *error) {
    const char *refusal = helper->engine->driver->report.refusal.text;
    send_position(helper, position);
    bool ok = await(engine_query(helper->engine, what), error) &&
              (!*refusal || fail(error, "'%.200s': %s", position, refusal));
    return ok ? words_append(&helper->texts, helper->engine->answer) : NULL;
}

static bool ask_if(HelperEngine *helper, const char *position, const char *what, bool *answer,
                   Error *error) {
    const char *text = helper_query(helper, position, what, error);
    return text && parse_boolean(text, what, answer, error);
}

Future *helper_search(HelperEngine *helper, const char *position, const Limits *limits) {
    send_position(helper, position);
    driver_go(helper->engine->driver, limits);
    return engine_expect(helper->engine, REPLY_BESTMOVE,
                         fmax(helper->end_at - now_ms(), 0) + HANDSHAKE_MS);
}

// A finished game keeps its last move, since a fen may not show how it ended.
static bool describe_end(HelperEngine *helper, Branch *branch, Error *error) {
    Limits limits = limits_none();
    limits.solve = true;
    if (!await(helper_search(helper, branch->position, &limits), error))
        return false;
    branch->verdict = words_append(&helper->texts, helper->engine->driver->report.verdict);
    return true;
}

static bool forget_history(HelperEngine *helper, Branch *branch, Error *error) {
    const char *fen = helper_query(helper, branch->position, "fen", error);
    if (!fen || !(branch->key = helper_query(helper, branch->position, "key", error)))
        return false;
    branch->position = words_adopt(&helper->texts, text_format("fen %s", fen));
    return true;
}

static bool add_branch(HelperEngine *helper, const char *position, const char *move, Error *error) {
    Branches *branches = &helper->branches;
    ARRAY_PUSH(branches->at, branches->count) =
        (Branch){words_append(&helper->texts, move), position_after(helper, position, move)};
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

static double cpu_ms(const HelperEngine *helper) {
    return process_cpu_ms(helper->engine->driver->process);
}

bool helper_follow(HelperEngine *helper, const char *position, const char *move, Error *error) {
    words_clear(&helper->texts);
    free(helper->branches.at);
    *helper = (HelperEngine){helper->engine, helper->end_at, .cpu_ms = cpu_ms(helper)};
    const char *list = move ? move : helper_query(helper, position, "moves", error);
    Words moves = words_split(list ? list : "");
    bool ok = list != NULL;
    for (size_t i = 0; ok && i < moves.count; i++)
        ok = add_branch(helper, position, moves.at[i], error);
    free(moves.at);
    return ok;
}

// A transposition or a mirror image takes the position of the node that it is to share.
static bool share_node(const HelperEngine *helper, Branch *branch, const Proof *proof) {
    const char *known = proof_position_with_key(proof, branch->key);
    for (const Branch *earlier = helper->branches.at; !known && earlier < branch; earlier++)
        if (earlier->key && text_equal(earlier->key, branch->key))
            known = earlier->position;
    branch->position = known ? known : branch->position;
    return known != NULL;
}

static int estimate_of(const Info *info) {
    if (info->score_kind != SCORE_MATE)
        return (int)info->score;
    return info->score > 0 ? WON_ESTIMATE : -WON_ESTIMATE;
}

Future *helper_estimate_next(HelperEngine *helper, const Proof *proof, const Limits *limits) {
    if (helper->is_estimating)
        helper->branches.at[helper->estimated - 1].score =
            estimate_of(&helper->engine->driver->report.info);
    while (helper->estimated < helper->branches.count) {
        Branch *branch = &helper->branches.at[helper->estimated++];
        helper->is_estimating =
            !branch->verdict && !(branch->key && share_node(helper, branch, proof));
        if (helper->is_estimating)
            return helper_search(helper, branch->position, limits);
    }
    return NULL;
}

bool helper_save_split(const HelperEngine *helper, Folder *folder, const ProofNode *node,
                       Error *error) {
    if (helper->branches.count == 0)
        return fail(error, "the engine gives no value for the finished game '%s'", node->position);
    return folder_add_split(folder, node, helper->branches, helper->engine->setup.command,
                            cpu_ms(helper) - helper->cpu_ms, error);
}

// A game's history matters only if it has ended the game, or holds a position twice. A winning line
// never needs to repeat a position, so one earlier occurrence cannot turn a win into a draw.
static char *position_of(HelperEngine *helper, const Situation *situation, Error *error) {
    const char *position = words_adopt(&helper->texts, text_format("fen %s", situation->start)),
               *key;
    KeyMap seen = {0};
    bool matters = situation->result != RESULT_NONE;
    for (size_t ply = 0; (key = helper_query(helper, position, "key", error)); ply++) {
        matters |= !keymap_add(&seen, hash_text(0, key), 0);
        if (ply == situation->moves.count)
            break;
        position = position_after(helper, position, situation->moves.at[ply]);
    }
    keymap_clear(&seen);
    if (!key)
        return NULL;
    return matters ? text_copy(position) : text_format("fen %s", situation->fen);
}

// Only a game that is won by points takes a target.
static bool ask_about_margins(HelperEngine *helper, ProofProblem *problem, Error *error) {
    Limits limits = limits_none();
    limits.solve = limits.has_target = true;
    limits.nodes = 0;
    bool ok = await(helper_search(helper, problem->position, &limits), error);
    problem->has_margins = !*helper->engine->driver->report.refusal.text;
    return ok;
}

bool helper_read_problem(HelperEngine *helper, const EngineSettings *settings, const char *text,
                         ProofProblem *problem, Error *error) {
    problem->game = text_copy(settings->game);
    pairs_set_all(&problem->rules, &settings->rules);
    Referee *referee = referee_new(loop_main(), settings->referee, &settings->rules);
    bool ok = (position_from_text(referee, settings->game, NULL, text ? text : "", error) ||
               fail(error, "position: %s", error->text)) &&
              (problem->position = position_of(helper, referee_situation(referee), error)) &&
              ask_about_margins(helper, problem, error);
    referee_free(referee);
    return ok;
}
