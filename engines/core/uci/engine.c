#include "engines/core/uci/engine.h"

#include "engines/core/position_stack.h"
#include "engines/core/uci/bench.h"
#include "engines/core/uci/go.h"
#include "engines/core/uci/options.h"

enum { LONG_SEARCH_MS = 5, ELO_SCALE = 400 };

static struct {
    PositionStack *stack;            // NULL while there is no position
    bool given;                      // if not, the board follows the options
    bool has_searched, needed_speed; // in this game
    bool last_game_was_quick;
} engine;

static void drop_position(void) {
    position_stack_free(engine.stack);
    engine.stack = NULL;
    engine.given = true;
}

static bool set_position(const Words *fen, Error *error) {
    drop_position();
    engine.stack = position_stack_new(fen, error);
    return engine.stack != NULL;
}

// The start position is made only when it is needed. So its options can be set one at a time, even
// if the values in between would make an impossible board.
static void await_position(void) {
    drop_position();
    engine.given = false;
}

static bool has_position(Error *error) {
    if (!engine.stack && !engine.given)
        return (engine.stack = position_stack_new(NULL, error)) != NULL;
    return engine.stack || fail(error, "there is no position, since the last one was refused");
}

// Work that would take much of a short move is done here, while no clock runs. A run of untimed
// games at a tiny depth is spared the cost of pre-faulting the hash memory.
static void get_ready(Server *server) {
    Error error;
    if (settings.agent != 0)
        return;
    if (GAME.prepare && has_position(&error))
        run_job(server, GAME.prepare, &engine.stack->position);
    while (!engine.last_game_was_quick && memory_prefault(&settings.memory))
        continue;
}

static void new_game(void) {
    if (engine.has_searched)
        engine.last_game_was_quick = !engine.needed_speed;
    engine.has_searched = engine.needed_speed = false;
    await_position();
    memory_clear(&settings.memory);
    settings.random = random_seeded((uint64_t)settings.seed);
}

static void option_changed(const Option *option) {
    if (!option_keeps_knowledge(option))
        memory_clear(&settings.memory);
    if (!engine.given)
        await_position();
}

static const Position *current(void) {
    return &engine.stack->position;
}

static bool play(Words moves, Error *error) {
    if (!position_stack_play(&engine.stack, moves, error))
        return false;
    engine.given = true;
    return true;
}

static bool go_from_current(Server *server, const Limits *limits, double asked_at, Error *error) {
    bool ok = go(server, current(), limits, asked_at, error);
    engine.has_searched = true;
    engine.needed_speed |= limits->movetime != NO_LIMIT ||
                           limits->time[position_side(current())] != NO_LIMIT ||
                           now_ms() - asked_at > LONG_SEARCH_MS;
    return ok;
}

static int side_to_move(void) {
    return position_side(current());
}

static Result result(void) {
    return position_result(current());
}

static void write_moves(FILE *out) {
    Move moves[MAX_MOVES];
    int count = position_moves(current(), moves);
    for (int i = 0; i < count; i++) {
        fputc(' ', out);
        fputs(move_text(current(), moves[i]).text, out);
    }
}

static void write_fen(FILE *out) {
    position_write(out, current());
}

static void write_score(FILE *out) {
    if (GAME.write_count)
        GAME.write_count(out, current());
    else
        fputc('0', out);
}

static uint64_t key(void) {
    return key_of_any_image(current());
}

static int players(void) {
    return GAME.is_solo && GAME.is_solo(current()) ? 1 : 2;
}

static int lead(void) {
    return GAME.lead(current());
}

static void write_mirror(FILE *out) {
    Position image;
    GAME.mirror(&image, current());
    position_write(out, &image);
}

static void write_picture(FILE *out) {
    position_draw(out, current());
}

static void write_evaluation(FILE *out) {
    const Heuristic *heuristic = settings_heuristic();
    int terms[TERM_COUNT];
    eval_terms(current(), terms);
    fprintf(out, "%-16s %7s %7s %7s\n", "Term", "Count", "Weight", "Score");
    for (int i = 0; i < TERM_COUNT; i++)
        fprintf(out, "%-16s %7d %7d %7d\n", TERM_NAMES[i], terms[i], heuristic->weights[i],
                terms[i] * heuristic->weights[i]);
    if (GAME.learned_score)
        fprintf(out, "Learned value %d, which the agent 'best' %s\n", GAME.learned_score(current()),
                heuristic == &HEURISTICS[0] ? "uses instead" : "does not use with this heuristic");
    fprintf(out, "Total %d for the side to move, by the heuristic '%s'%s\n",
            evaluate(current(), heuristic), heuristic->name,
            settings.weights && *settings.weights ? " with Weights" : "");
}

static void build(Server *server) {
    if (GAME.build)
        run_job(server, GAME.build, current());
    else
        reply_note(server_reply(server), "this engine has no tables to build");
}

const Service *engine_init(void) {
    static Service service = {.option_changed = option_changed,
                              .new_game = new_game,
                              .get_ready = get_ready,
                              .set_position = set_position,
                              .drop_position = drop_position,
                              .has_position = has_position,
                              .build = build,
                              .bench = bench,
                              .play = play,
                              .go = go_from_current,
                              .side_to_move = side_to_move,
                              .result = result,
                              .write_moves = write_moves,
                              .write_fen = write_fen,
                              .write_score = write_score,
                              .key = key,
                              .players = players,
                              .write_picture = write_picture,
                              .write_evaluation = write_evaluation};
    if (GAME.init)
        GAME.init();
    service.name = GAME.title;
    service.game = GAME.name;
    service.sides = GAME.sides;
    service.score_scale = GAME.score_scale ? GAME.score_scale : ELO_SCALE;
    service.lead = GAME.lead ? lead : NULL;
    service.write_mirror = GAME.mirror ? write_mirror : NULL;
    service.write_variant = GAME.write_variant;
    service.options = settings_init(&service.option_count);
    return &service;
}
