#include "protocol/server/query.h"

#include <inttypes.h>

#include "protocol/base/text.h"

// Those from QUERY_GAME on need no position.
typedef enum {
    QUERY_P1TURN,
    QUERY_GAMEOVER,
    QUERY_RESULT,
    QUERY_MOVES,
    QUERY_FEN,
    QUERY_SCORE,
    QUERY_KEY,
    QUERY_LEAD,
    QUERY_MIRROR,
    QUERY_PLAYERS,
    QUERY_GAME,
    QUERY_RULES,
    QUERY_SIDES,
    QUERY_SCALE
} Query;

static const char *const QUERY_NAMES[] = {"p1turn", "gameover", "result", "moves",  "fen",
                                          "score",  "key",      "lead",   "mirror", "players",
                                          "game",   "rules",    "sides",  "scale"};

static void write_rules(const Service *engine, FILE *out) {
    for (size_t i = 0; i < engine->option_count; i++)
        if (engine->options[i].is_rule)
            fprintf(out, " %s", engine->options[i].name);
}

static void write_answer(const Service *engine, FILE *out, Query query) {
    switch (query) {
    case QUERY_P1TURN:
        fputs(engine->side_to_move() == 0 ? "true" : "false", out);
        break;
    case QUERY_GAMEOVER:
        fputs(engine->result() != RESULT_NONE ? "true" : "false", out);
        break;
    case QUERY_RESULT:
        fputs(RESULT_NAMES[engine->result()], out);
        break;
    case QUERY_MOVES:
        engine->write_moves(out);
        break;
    case QUERY_FEN:
        engine->write_fen(out);
        break;
    case QUERY_SCORE:
        engine->write_score(out);
        break;
    case QUERY_KEY:
        fprintf(out, "%016" PRIx64, engine->key());
        break;
    case QUERY_LEAD:
        if (engine->lead)
            fprintf(out, "%d", engine->lead());
        else
            fputs("none", out);
        break;
    case QUERY_MIRROR:
        if (engine->write_mirror)
            engine->write_mirror(out);
        else
            fputs("none", out);
        break;
    case QUERY_PLAYERS:
        fprintf(out, "%d", engine->players());
        break;
    case QUERY_SCALE:
        fprintf(out, "%d", engine->score_scale);
        break;
    case QUERY_GAME:
        fputs(engine->game, out);
        break;
    case QUERY_RULES:
        write_rules(engine, out);
        break;
    case QUERY_SIDES:
        fprintf(out, "%s %s", engine->sides[0], engine->sides[1]);
        break;
    }
}

bool query_answer(const Service *engine, FILE *out, const char *name, Error *error) {
    int query = names_choose(NAMES(QUERY_NAMES), name ? name : "", "query", error);
    if (query < 0 || (query < QUERY_GAME && !engine->has_position(error)))
        return false;
    bool is_list = query == QUERY_MOVES || query == QUERY_RULES; // a blank comes before each item
    fputs(is_list ? "response" : "response ", out);
    write_answer(engine, out, (Query)query);
    fputc('\n', out);
    return true;
}
