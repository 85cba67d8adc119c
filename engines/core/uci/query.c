// The commands that only look: `query`, `d` and `eval`.
#include <inttypes.h>

#include "engines/core/uci/commands.h"
#include "engines/core/uci/options.h"
#include "protocol/base/text.h"

enum { ELO_SCALE = 400 };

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

static void write_moves(FILE *out, const Position *position) {
    Move moves[MAX_MOVES];
    int count = position_moves(position, moves);
    for (int i = 0; i < count; i++) {
        fputc(' ', out);
        fputs(move_text(position, moves[i]).text, out);
    }
}

static void write_answer(FILE *out, Query query, const Position *position) {
    Position image;
    if (query == QUERY_P1TURN) {
        fputs(position_side(position) == 0 ? "true" : "false", out);
    } else if (query == QUERY_GAMEOVER) {
        fputs(position_result(position) != RESULT_NONE ? "true" : "false", out);
    } else if (query == QUERY_RESULT) {
        fputs(RESULT_NAMES[position_result(position)], out);
    } else if (query == QUERY_MOVES) {
        write_moves(out, position);
    } else if (query == QUERY_FEN) {
        position_write(out, position);
    } else if (query == QUERY_SCORE && GAME.write_count) {
        GAME.write_count(out, position);
    } else if (query == QUERY_KEY) {
        fprintf(out, "%016" PRIx64, key_of_any_image(position));
    } else if (query == QUERY_LEAD && GAME.lead) {
        fprintf(out, "%d", GAME.lead(position));
    } else if (query == QUERY_MIRROR && GAME.mirror) {
        GAME.mirror(&image, position);
        position_write(out, &image);
    } else if (query == QUERY_PLAYERS) {
        fputs(is_solo_problem(position) ? "1" : "2", out);
    } else {
        fputs(query == QUERY_SCORE ? "0" : "none", out); // this game has no such thing
    }
}

static void write_about_game(FILE *out, Query query) {
    if (query == QUERY_GAME)
        fputs(GAME.name, out);
    else if (query == QUERY_SIDES)
        fprintf(out, "%s %s", GAME.sides[0], GAME.sides[1]);
    else if (query == QUERY_SCALE)
        fprintf(out, "%d", GAME.score_scale ? GAME.score_scale : ELO_SCALE);
    else
        for (size_t i = 0; i < GAME.option_count; i++)
            if (GAME.options[i].is_rule)
                fprintf(out, " %s", GAME.options[i].name);
}

bool on_query(Server *server, Words words, Error *error) {
    FILE *out = server->reply.out;
    const char *name = words_take(&words);
    if (!no_more_words(&server->reply, words, error))
        return false;
    int query = names_choose(NAMES(QUERY_NAMES), name ? name : "", "query", error);
    if (query < 0 || (query < QUERY_GAME && !has_position(error)))
        return false;
    bool is_list = query == QUERY_MOVES || query == QUERY_RULES; // a blank comes before each item
    fputs(is_list ? "response" : "response ", out);
    if (query < QUERY_GAME)
        write_answer(out, (Query)query, current_position());
    else
        write_about_game(out, (Query)query);
    fputc('\n', out);
    return true;
}

void on_picture(Server *server) {
    FILE *out = server->reply.out;
    position_draw(out, current_position());
    fputs("Fen: ", out);
    position_write(out, current_position());
    fputc('\n', out);
}

void on_eval(Server *server) {
    FILE *out = server->reply.out;
    const Position *position = current_position();
    const Heuristic *heuristic = settings_heuristic();
    int terms[TERM_COUNT];
    eval_terms(position, terms);
    fprintf(out, "%-16s %7s %7s %7s\n", "Term", "Count", "Weight", "Score");
    for (int i = 0; i < TERM_COUNT; i++)
        fprintf(out, "%-16s %7d %7d %7d\n", TERM_NAMES[i], terms[i], heuristic->weights[i],
                terms[i] * heuristic->weights[i]);
    if (GAME.learned_score)
        fprintf(out, "Learned value %d, which the agent 'best' %s\n", GAME.learned_score(position),
                heuristic == &HEURISTICS[0] ? "uses instead" : "does not use with this heuristic");
    fprintf(out, "Total %d for the side to move, by the heuristic '%s'%s\n",
            evaluate(position, heuristic), heuristic->name,
            settings.weights && *settings.weights ? " with Weights" : "");
}
