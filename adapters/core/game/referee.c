#include "adapters/core/game/referee.h"

#include <math.h>
#include <stdlib.h>

#include "adapters/core/game/engine.h"
#include "protocol/base/text.h"

enum { PATIENCE_MS = 10000, MOST_RESTARTS = 3 };
enum { ASK_RESULT, ASK_TURN, ASK_FEN, ASK_SCORE, ASK_MOVES, QUESTIONS };
static const char *const QUERIES[QUESTIONS] = {"result", "p1turn", "fen", "score", "moves"};

// A new process gives its handshake, then describes its game, and then takes positions.
typedef enum { GREETING, DESCRIBING, JUDGING } Stage;

struct Referee {
    struct event_base *base, *own_base;
    char *command;
    const Pairs *rules;
    int64_t board_seed; // or NO_LIMIT
    Driver *driver;
    Stage stage;
    bool wants_drawings, done, failed;
    int answers, restarts;
    Error problem;
    Timer timer;
    Situation situation;
    OnRuling on_ruling;
    void *context;
};

static uint64_t situations_set;

static void start_process(Referee *referee);

static void give_ruling(Referee *referee) {
    timer_cancel(&referee->timer);
    referee->done = true;
    if (referee->on_ruling)
        referee->on_ruling(referee->context, referee->failed ? referee->problem.text : NULL);
}

static void stop_process(Referee *referee, bool gently) {
    driver_stop(referee->driver, gently);
    referee->driver = NULL;
    referee->stage = GREETING;
}

// The ruling comes from the timer, so that it never arrives inside the request.
static void give_up(Referee *referee) {
    stop_process(referee, false);
    referee->failed = true;
    timer_set(&referee->timer, 0);
}

static void on_timer(void *context) {
    Referee *referee = context;
    if (referee->driver)
        error_set(&referee->problem, "the referee '%s' does not answer", referee->command);
    give_up(referee);
    give_ruling(referee);
}

static void replace(char **text, char *with) {
    free(*text);
    *text = with;
}

// The drawing and the score are optional, so they go together and a refusal of either is ignored.
static void ask_questions(Referee *referee) {
    referee->answers = 0;
    for (int i = 0; i < QUESTIONS; i++) {
        if (i == ASK_SCORE && referee->wants_drawings) {
            replace(&referee->situation.drawing, text_copy(""));
            driver_line(referee->driver, "d");
        }
        driver_query(referee->driver, QUERIES[i]);
    }
    driver_flush(referee->driver);
}

static void send_position(Referee *referee) {
    if (referee->board_seed != NO_LIMIT && !referee->situation.start)
        driver_set_number(referee->driver, "BoardSeed", referee->board_seed);
    driver_position(referee->driver, referee->situation.start, referee->situation.moves);
    ask_questions(referee);
}

// `isready` marks the end of the answers, since an engine may ignore a query that it lacks.
static void ask_about_game(Referee *referee) {
    referee->stage = DESCRIBING;
    // It never searches, so it need not load the tablebases of its default agent.
    driver_set_option(referee->driver, "Agent", "first", &(Error){0});
    driver_query(referee->driver, "rules");
    driver_query(referee->driver, "sides");
    driver_query(referee->driver, "scale");
    driver_ask_ready(referee->driver);
}

static void replace_words(Words *words, const char *text) {
    free(words->at);
    *words = words_split(text);
}

static void take_description(Referee *referee, const Reply *reply) {
    if (referee->answers++ == 0)
        replace_words(&referee->situation.rules,
                      text_equal(reply->word, "none") ? "" : reply->text);
    else if (reply->words.count == 2)
        replace_words(&referee->situation.sides, reply->text);
    else if (reply->words.count == 1 && referee->answers == 3)
        parse_real(reply->word, "scale", 1, 1e9, &referee->situation.scale, &(Error){0});
}

static void send_rules(Referee *referee) {
    referee->stage = JUDGING;
    if (engine_set_options(referee->driver, referee->rules, ALL_OPTIONS, &referee->problem)) {
        send_position(referee);
    } else {
        error_set(&referee->problem, "rules: %s", referee->problem.text);
        give_up(referee);
    }
}

static void take_answer(Referee *referee, const Reply *reply) {
    Situation *situation = &referee->situation;
    int question = referee->answers++, result = names_find(NAMES(RESULT_NAMES), reply->word);
    if (question == ASK_RESULT)
        situation->result = result < 0 ? RESULT_NONE : (Result)result;
    else if (question == ASK_TURN)
        situation->side = !text_equal(reply->word, "true");
    else if (question != ASK_MOVES)
        replace(question == ASK_FEN ? &situation->fen : &situation->score,
                words_join(reply->words));
    if (question != ASK_MOVES)
        return;
    replace_words(&situation->legal, reply->text);
    if (!referee->failed && situation->result == RESULT_NONE && situation->legal.count == 0) {
        error_set(&referee->problem, "the referee gives neither a result nor a legal move");
        referee->failed = true;
    }
    referee->restarts = 0;
    give_ruling(referee);
}

static void on_gone(Referee *referee, const char *how) {
    stop_process(referee, false);
    if (referee->done)
        return;
    error_set(&referee->problem, "the referee '%s' %s", referee->command, how);
    if (referee->restarts++ < MOST_RESTARTS)
        start_process(referee);
    else
        give_up(referee);
}

static void on_reply(void *context, const Reply *reply) {
    Referee *referee = context;
    Situation *situation = &referee->situation;
    if (reply->kind == REPLY_GONE) {
        on_gone(referee, reply->text);
    } else if (referee->done) {
        return;
    } else if (reply->kind == REPLY_HANDSHAKEN && referee->stage == GREETING) {
        ask_about_game(referee);
    } else if (reply->kind == REPLY_READY && referee->stage == DESCRIBING) {
        send_rules(referee);
    } else if (reply->kind == REPLY_RESPONSE) {
        (referee->stage == DESCRIBING ? take_description : take_answer)(referee, reply);
    } else if (reply->kind == REPLY_OTHER && situation->drawing && referee->answers == ASK_SCORE) {
        replace(&situation->drawing, text_format("%s%s\n", situation->drawing, reply->line));
    } else if (reply->kind == REPLY_REFUSAL && referee->stage != DESCRIBING && !referee->failed &&
               referee->answers != ASK_SCORE) {
        error_set(&referee->problem, "%s", reply->text);
        referee->failed = true;
    }
}

static void start_process(Referee *referee) {
    referee->answers = 0;
    referee->driver = engine_start(referee->base, referee->command, "referee", DIALECT_UGI,
                                   on_reply, referee, &referee->problem);
    if (!referee->driver)
        give_up(referee);
}

// Returns true if the process is there to be asked; a new one is sent the whole game.
static bool begin_request(Referee *referee) {
    referee->done = referee->failed = false;
    timer_set(&referee->timer, PATIENCE_MS);
    if (!referee->driver)
        start_process(referee);
    return referee->stage == JUDGING;
}

void referee_set(Referee *referee, const char *fen, Words moves) {
    // The arguments may be part of the present situation.
    Situation *situation = &referee->situation, old = *situation;
    situation->start = fen ? text_copy(fen) : NULL;
    situation->moves = words_copy(moves);
    situation->serial = ++situations_set;
    free(old.start);
    replace(&situation->drawing_before, NULL);
    words_clear(&old.moves);
    if (begin_request(referee))
        send_position(referee);
}

void referee_play(Referee *referee, const char *move) {
    Situation *situation = &referee->situation;
    words_append(&situation->moves, move);
    replace(&situation->drawing_before, situation->drawing);
    situation->drawing = NULL;
    if (!begin_request(referee))
        return;
    driver_play(referee->driver, move);
    ask_questions(referee);
}

static bool await_ruling(Referee *referee, Error *error) {
    if (!loop_until(referee->base, &referee->done, INFINITY))
        return fail(error, "interrupted");
    return !referee->failed || fail(error, "%s", referee->problem.text);
}

bool referee_set_now(Referee *referee, const char *fen, Words moves, Error *error) {
    referee_set(referee, fen, moves);
    return await_ruling(referee, error);
}

bool referee_play_now(Referee *referee, const char *move, Error *error) {
    const char *legal = situation_legal(&referee->situation, move);
    if (!legal)
        return fail(error, "illegal move '%.60s'", move);
    referee_play(referee, legal);
    return await_ruling(referee, error);
}

bool referee_seed_board(Referee *referee, int64_t seed) {
    if (referee->board_seed == NO_LIMIT &&
        (referee->stage == GREETING || !driver_option(referee->driver, "BoardSeed") ||
         pairs_get(referee->rules, "BoardSeed")))
        return false;
    referee->board_seed = seed;
    return true;
}

Referee *referee_new(struct event_base *base, const char *command, const Pairs *rules) {
    Referee *referee = allocate(1, sizeof *referee);
    *referee = (Referee){.base = base,
                         .command = text_copy(command),
                         .rules = rules,
                         .board_seed = NO_LIMIT,
                         .done = true};
    referee->situation.sides = words_split("p1 p2");
    referee->situation.scale = 400;
    if (!base)
        referee->base = referee->own_base = loop_new();
    timer_init_pausable(&referee->timer, referee->base, on_timer, referee);
    return referee;
}

void referee_free(Referee *referee) {
    if (!referee)
        return;
    stop_process(referee, true);
    timer_free(&referee->timer);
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

void referee_listen(Referee *referee, OnRuling on_ruling, void *context) {
    referee->on_ruling = on_ruling;
    referee->context = context;
}

void referee_want_drawings(Referee *referee) {
    referee->wants_drawings = true;
}

const Situation *referee_situation(const Referee *referee) {
    return &referee->situation;
}

const char *situation_legal(const Situation *situation, const char *move) {
    int index = names_find(NAMES_OF(situation->legal.at, situation->legal.count), move);
    return index < 0 ? NULL : situation->legal.at[index];
}
