// The commands that only look: `query`, `d` and `eval`.
#include <inttypes.h>

#include "engines/core/uci/commands.h"
#include "engines/core/uci/options.h"
#include "protocol/base/text.h"

enum { ELO_SCALE = 400 };

// Those from `game` on need no position.
enum { FIRST_ABOUT_GAME = 10 };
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

static void write_answer(FILE *out, const char *query, const Position *position) {
    Position image;
    if (text_equal(query, "p1turn")) {
        fputs(position_side(position) == 0 ? "true" : "false", out);
    } else if (text_equal(query, "gameover")) {
        fputs(position_result(position) != RESULT_NONE ? "true" : "false", out);
    } else if (text_equal(query, "result")) {
        fputs(RESULT_NAMES[position_result(position)], out);
    } else if (text_equal(query, "moves")) {
        write_moves(out, position);
    } else if (text_equal(query, "fen")) {
        position_write(out, position);
    } else if (text_equal(query, "score") && GAME.write_count) {
        GAME.write_count(out, position);
    } else if (text_equal(query, "key")) {
        fprintf(out, "%016" PRIx64, key_of_any_image(position));
    } else if (text_equal(query, "lead") && GAME.lead) {
        fprintf(out, "%d", GAME.lead(position));
    } else if (text_equal(query, "mirror") && GAME.mirror) {
        GAME.mirror(&image, position);
        position_write(out, &image);
    } else if (text_equal(query, "players")) {
        fputs(is_solo_problem(position) ? "1" : "2", out);
    } else {
        fputs(text_equal(query, "score") ? "0" : "none", out); // this game has no such thing
    }
}

static void write_about_game(FILE *out, const char *query) {
    if (text_equal(query, "game"))
        fputs(GAME.name, out);
    else if (text_equal(query, "sides"))
        fprintf(out, "%s %s", GAME.sides[0], GAME.sides[1]);
    else if (text_equal(query, "scale"))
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
    int index = names_choose(NAMES(QUERY_NAMES), name ? name : "", "query", error);
    if (index < 0 || (index < FIRST_ABOUT_GAME && !has_position(error)))
        return false;
    const char *query = QUERY_NAMES[index];
    bool is_list = text_equal(query, "moves") || text_equal(query, "rules");
    fputs(is_list ? "response" : "response ", out); // a list has a blank before each item
    if (index < FIRST_ABOUT_GAME)
        write_answer(out, query, current_position());
    else
        write_about_game(out, query);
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
