#include "tests/engines/core/fixture.h"

#include "engines/core/uci/engine.h"
#include "engines/core/uci/options.h"
#include "protocol/base/text.h"

enum { MOST_KEPT = 4096, LONGEST_GAME = 150 };

const Service *engine_service;

// Check runs each test in a process of its own, forked after this.
__attribute__((constructor)) static void start_engine(void) {
    engine_service = engine_init();
    setenv("XDG_CACHE_HOME", "/dev/null", 1); // a test that wants saved tables names a folder
}

void set_option(const char *name, const char *value) {
    Error error;
    ck_assert_msg(engine_service->set_option(name, value, &error), "%s", error.text);
}

void set_options(const char *assignments) {
    Words words = words_split(assignments);
    for (size_t i = 0; i < words.count; i++) {
        char *equals = strchr(words.at[i], '=');
        *equals = '\0';
        set_option(words.at[i], equals + 1);
    }
    free(words.at);
}

static PositionStack *parse(const char *text, Error *error) {
    Words all = words_split(text), words = all, start = words_take_until(&words, "moves");
    words_skip(&words, "moves");
    PositionStack *stack = position_stack_new(words_skip(&start, "fen") ? &start : NULL, error);
    if (stack && !position_stack_play(&stack, words, error)) {
        position_stack_free(stack);
        stack = NULL;
    }
    free(all.at);
    return stack;
}

const Position *position_of(const char *text) {
    static PositionStack *volatile kept[MOST_KEPT];
    static size_t count;
    Error error;
    PositionStack *stack = parse(text, &error);
    ck_assert_msg(stack, "%s: %s", text, error.text);
    position_stack_free(kept[count % MOST_KEPT]);
    kept[count++ % MOST_KEPT] = stack;
    return &stack->position;
}

const char *refusal_of(const char *text) {
    static Error error;
    ck_assert_msg(!parse(text, &error), "accepted: %s", text);
    return error.text;
}

const char *fen_of(const Position *position) {
    static char text[8192];
    FILE *out = fmemopen(text, sizeof text, "w");
    position_write(out, position);
    fclose(out);
    return text;
}

uint64_t count_leaves(const Position *position, int depth) {
    Move moves[MAX_MOVES];
    uint64_t leaves = depth == 0;
    for (int i = depth ? position_moves(position, moves) : 0; i-- > 0;) {
        Position child;
        position_play(&child, position, moves[i]);
        leaves += count_leaves(&child, depth - 1);
    }
    return leaves;
}

void visit_random_games(int games, uint64_t seed, void (*visit)(const Position *position)) {
    static Position line[LONGEST_GAME + 1];
    Random random = random_seeded(seed);
    for (int game = 0; game < games; game++) {
        line[0] = *position_of("startpos");
        for (int ply = 0; ply < LONGEST_GAME; ply++) {
            Move moves[MAX_MOVES];
            visit(&line[ply]);
            int count = position_moves(&line[ply], moves);
            if (count == 0)
                break;
            position_play(&line[ply + 1], &line[ply], moves[random_below(&random, count)]);
        }
    }
}

void visit_variants(int games, void (*visit)(const Position *position)) {
    for (size_t i = 0; VARIANTS[i]; i++) {
        set_options(VARIANTS[i]);
        visit_random_games(games, i, visit);
    }
}

static int last_score;

static void keep_score(Search *search, const Report *report) {
    (void)search;
    last_score = report->score;
}

Answer answer_of(void (*method)(Search *search), const Position *position, int64_t depth) {
    Random random = random_seeded(1);
    Search search;
    memory_clear(&settings.memory);
    search_init(&search, position, &settings.memory, &random);
    search.callbacks.report = keep_score;
    search.options.threads = settings.threads;
    search.limits.depth = depth;
    search.options.may_use_tablebase = true;
    search.limits.solve = depth == NO_LIMIT;
    search.options.full_width = true;
    method(&search);
    Answer answer = {search.result.best, last_score, search.nodes};
    memcpy(answer.verdict, search.result.verdict, sizeof answer.verdict);
    return answer;
}

Answer solve_start_within(int64_t nodes) {
    Search search;
    search_init(&search, position_of("startpos"), &settings.memory, &settings.random);
    search.limits.solve = true;
    search.limits.nodes = nodes;
    GAME.best(&search);
    return (Answer){search.result.best, .nodes = search.nodes};
}
