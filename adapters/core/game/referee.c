#include "adapters/core/game/referee.h"

#include <ctype.h>
#include <event2/event.h>
#include <stdlib.h>

#include "protocol/base/text.h"

enum { PATIENCE_MS = 10000, MOST_RESTARTS = 3, LONGEST_MOVE = 60 };

// A new process is asked about its game once, and then about each position.
enum { ASK_RULES, ASK_SIDES, ASK_SCALE, ASK_RESULT, ASK_TURN, ASK_FEN, ASK_SCORE, ASK_MOVES };
static const char *const QUERIES[] = {"rules",  "sides", "scale", "result",
                                      "p1turn", "fen",   "score", "moves"};

struct Referee {
    Engine *engine;
    char *command;
    struct event_base *own_base;
    const Pairs *rules;
    int64_t board_seed; // or NO_LIMIT
    bool wants_drawings;

    Situation situation;
    Future ruling;
    int question, restarts; // the one whose answer comes next
    Error refusal;          // of this request, or ""
    Error illegal;          // if this request is an illegal move, the refusal without its reason
};

static uint64_t situations_set;

static void start_process(Referee *referee);
static void take_answer(void *context, const char *problem);

// A process that has died is replaced, and the new one is sent the whole game.
static void recover(Referee *referee, const char *problem) {
    bool died = referee->engine->ending.text[0];
    engine_stop(referee->engine);
    if (died && referee->restarts++ < MOST_RESTARTS)
        start_process(referee);
    else
        future_settle(&referee->ruling, problem);
}

static void replace(char **text, char *with) {
    free(*text);
    *text = with;
}

static void replace_words(Words *words, const char *text) {
    free(words->at);
    *words = words_split(text);
}

// The drawing and the score are optional, so they go together and a refusal of either is ignored.
static void ask_about_position(Referee *referee) {
    referee->question = ASK_RESULT;
    referee->refusal.text[0] = '\0';
    for (int i = ASK_RESULT; i <= ASK_MOVES; i++) {
        if (i == ASK_SCORE && referee->wants_drawings) {
            replace(&referee->situation.drawing, text_copy(""));
            driver_line(referee->engine->driver, "d");
        }
        driver_query(referee->engine->driver, QUERIES[i]);
    }
    future_then(engine_expect(referee->engine, REPLY_RESPONSE, PATIENCE_MS), take_answer, referee);
}

static void send_position(Referee *referee) {
    Driver *driver = referee->engine->driver;
    if (referee->board_seed != NO_LIMIT && !referee->situation.start)
        driver_set_number(driver, "BoardSeed", referee->board_seed);
    driver_position(driver, referee->situation.start, referee->situation.moves);
    ask_about_position(referee);
}

static Result result_named(const char *name) {
    int index = names_find(NAMES(RESULT_NAMES), name);
    return index < 0 ? RESULT_NONE : (Result)index;
}

static void note_answer(Situation *situation, int question, const Reply *reply) {
    if (question == ASK_RULES)
        replace_words(&situation->rules, text_equal(reply->word, "none") ? "" : reply->text);
    else if (question <= ASK_SCALE && reply->words.count == 2)
        replace_words(&situation->sides, reply->text);
    else if (question == ASK_SCALE)
        parse_real(reply->word, "scale", 1, 1e9, &situation->scale, &(Error){0});
    else if (question == ASK_RESULT)
        situation->result = result_named(reply->word);
    else if (question == ASK_TURN)
        situation->side = !text_equal(reply->word, "true");
    else if (question == ASK_FEN)
        replace(&situation->fen, words_join(reply->words));
    else if (question == ASK_SCORE)
        replace(&situation->score, words_join(reply->words));
    else if (question == ASK_MOVES)
        replace_words(&situation->legal, reply->text);
}

static void give_ruling(Referee *referee) {
    const Situation *situation = &referee->situation;
    const char *problem = referee->refusal.text[0] ? referee->refusal.text : NULL;
    if (!problem && referee->illegal.text[0])
        problem = referee->illegal.text;
    if (!problem && situation->result == RESULT_NONE && situation->legal.count == 0)
        problem = "the referee gives neither a result nor a legal move";
    referee->restarts = 0;
    future_settle(&referee->ruling, problem);
}

static void take_answer(void *context, const char *problem) {
    Referee *referee = context;
    Engine *engine = referee->engine;
    if (problem) {
        recover(referee, problem);
        return;
    }
    note_answer(&referee->situation, referee->question, &engine->driver->reply);
    if (referee->question++ == ASK_MOVES)
        give_ruling(referee);
    else
        future_then(engine_expect(engine, REPLY_RESPONSE, PATIENCE_MS), take_answer, referee);
}

static void on_other_reply(void *context, const Reply *reply) {
    Referee *referee = context;
    Situation *situation = &referee->situation;
    if (reply->kind == REPLY_RESPONSE && referee->question < ASK_RESULT)
        note_answer(situation, referee->question++, reply);
    else if (reply->kind == REPLY_OTHER && referee->question == ASK_SCORE && situation->drawing)
        replace(&situation->drawing, text_format("%s%s\n", situation->drawing, reply->line));
    else if (reply->kind == REPLY_REFUSAL && referee->question != ASK_SCORE &&
             !referee->refusal.text[0])
        error_set(&referee->refusal, "%s", reply->text);
}

static void send_rules(void *context, const char *problem) {
    Referee *referee = context;
    Error error;
    if (problem) {
        recover(referee, problem);
    } else if (engine_set_options(referee->engine, referee->rules, &error)) {
        send_position(referee);
    } else {
        error_set(&error, "rules: %s", error.text);
        recover(referee, error.text);
    }
}

// `isready` marks the end of the answers, since an engine may ignore a query that it lacks.
static void ask_about_game(void *context, const char *problem) {
    Referee *referee = context;
    Driver *driver = referee->engine->driver;
    if (problem) {
        recover(referee, problem);
        return;
    }
    // It never searches, so it need not load the tablebases of its default agent.
    driver_set_option(driver, "Agent", "first", &(Error){0});
    referee->question = ASK_RULES;
    for (int i = ASK_RULES; i <= ASK_SCALE; i++)
        driver_query(driver, QUERIES[i]);
    driver_line(driver, "isready");
    future_then(engine_expect(referee->engine, REPLY_READY, PATIENCE_MS), send_rules, referee);
}

static void start_process(Referee *referee) {
    future_then(engine_start(referee->engine, PATIENCE_MS), ask_about_game, referee);
}

static bool is_running(const Referee *referee) {
    return referee->engine->state == ENGINE_RUNNING;
}

Future *referee_set(Referee *referee, const char *fen, Words moves) {
    // The arguments may be part of the present situation.
    Situation *situation = &referee->situation, old = *situation;
    situation->start = fen ? text_copy(fen) : NULL;
    situation->moves = words_copy(moves);
    situation->serial = ++situations_set;
    free(old.start);
    replace(&situation->drawing_before, NULL);
    words_clear(&old.moves);
    future_begin(&referee->ruling);
    referee->illegal.text[0] = '\0';
    (is_running(referee) ? send_position : start_process)(referee);
    return &referee->ruling;
}

static bool is_short_word(const char *text) {
    size_t length = 0;
    while (isgraph((unsigned char)text[length]))
        length++;
    return length > 0 && length <= LONGEST_MOVE && !text[length];
}

// The engine's refusal names the rule. The position is sent again, in case it takes the move.
static Future *refuse_move(Referee *referee, const char *move) {
    error_set(&referee->illegal, "illegal move '%.60s'", move);
    referee->refusal.text[0] = '\0';
    if (!is_running(referee) || !is_short_word(move))
        return future_settle(&referee->ruling, referee->illegal.text);
    driver_play(referee->engine->driver, move);
    send_position(referee);
    return &referee->ruling;
}

Future *referee_play(Referee *referee, const char *move) {
    Situation *situation = &referee->situation;
    const char *legal = situation_legal(situation, move);
    future_begin(&referee->ruling);
    if (!legal)
        return refuse_move(referee, move);
    referee->illegal.text[0] = '\0';
    words_append(&situation->moves, legal);
    replace(&situation->drawing_before, situation->drawing);
    situation->drawing = NULL;
    if (is_running(referee))
        driver_play(referee->engine->driver, legal);
    (is_running(referee) ? ask_about_position : start_process)(referee);
    return &referee->ruling;
}

const char *referee_broken_rule(const Referee *referee) {
    const char *rest = text_after(referee->refusal.text, referee->illegal.text);
    return rest ? text_after(rest, ": ") : NULL;
}

bool referee_seed_board(Referee *referee, int64_t seed) {
    if (referee->board_seed == NO_LIMIT &&
        (!is_running(referee) || !driver_option(referee->engine->driver, "BoardSeed") ||
         pairs_get(referee->rules, "BoardSeed")))
        return false;
    referee->board_seed = seed;
    return true;
}

Referee *referee_new(struct event_base *base, const char *command, const Pairs *rules) {
    Referee *referee = allocate(1, sizeof *referee);
    *referee = (Referee){.command = text_copy(command),
                         .own_base = base ? NULL : loop_new(),
                         .rules = rules,
                         .board_seed = NO_LIMIT,
                         .situation = {.sides = words_split("p1 p2"), .scale = 400}};
    referee->ruling.base = base ? base : referee->own_base;
    referee->engine = engine_new(&(EngineSetup){referee->command, .label = "referee",
                                                referee->ruling.base, on_other_reply, referee});
    return referee;
}

void referee_free(Referee *referee) {
    if (!referee)
        return;
    engine_free(referee->engine);
    Situation *situation = &referee->situation;
    free(situation->start);
    free(situation->fen);
    free(situation->score);
    free(situation->legal.at);
    words_clear(&situation->moves);
    free(situation->rules.at);
    free(situation->sides.at);
    free(situation->drawing);
    free(situation->drawing_before);
    if (referee->own_base)
        event_base_free(referee->own_base);
    free(referee->command);
    free(referee);
}

void referee_want_drawings(Referee *referee) {
    referee->wants_drawings = true;
}

const Situation *referee_situation(const Referee *referee) {
    return &referee->situation;
}

Engine *referee_engine(const Referee *referee) {
    return referee->engine;
}

const char *situation_legal(const Situation *situation, const char *move) {
    int index = names_find(NAMES_OF(situation->legal.at, situation->legal.count), move);
    return index < 0 ? NULL : situation->legal.at[index];
}
