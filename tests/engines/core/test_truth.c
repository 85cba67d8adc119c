// Stops every agent, at every level, after every number of nodes, and holds all that it prints
// against brute force: with and without `searchmoves`, and with a cold and a warm table.
#include "engines/core/uci/commands.h"
#include "engines/core/uci/options.h"
#include "protocol/base/text.h"
#include "tests/engines/core/brute_force.h"
#include "tests/engines/core/fixture.h"

enum { LONGEST_GAME = 60, TEXTBOOK_AGENTS = 2, COMMON_AGENTS = 5 };

// Positions come from the last plies of random games, unless a fen is given.
static const struct {
    const char *game, *options;
    int games, plies_before_end, most_nodes;
    const char *fen;
} CASES[] = {
    {"kalah", "Holes=3 Stones=2", 2, 9, 40},
    {"kalah", "Holes=2 Stones=3 Pie=true Capture=empty", 1, 60, 40},
    {"kalah", "Holes=3 Stones=3 Pie=false Majority=true", 2, 8, 40},
    {"clobber", "Rows=3 Cols=5", 2, 8, 30},
    {"clobber", "Rows=4 Cols=5", 2, 9, 50},
    {"gobblet", "Reveal=cover", 2, 5, 150},
    {"gobblet", "Reveal=instant", 2, 2, 70},
    {"gobblet", "Reveal=cover", 1, 0, 200, "-,c,-,D/D,d,-,d/-,-,c,Cd/-,-,-,D 233 223 w"},
    {"hex", "Size=3 Swap=true", 1, 9, 6},
    {"hex", "Size=4 Swap=false", 1, 5, 8},
    {"hex", "", 1, 0, 8, "wwb./bwb./..../b... w"},
    {"hex", "", 1, 0, 4, "bbw./bwbw/wb.w/bbb. w"},
    {"hex", "Size=3 Mode=path", 1, 3, 12},
    {"labyrinth", "Size=4 BoardSeed=2", 6, 6, 60},
    {"labyrinth", "", 1, 0, 60, "A..#/.#../..../#X.B A"},
    {"labyrinth", "Size=4 BoardSeed=5 Wait=true", 2, 5, 30},
    {"labyrinth", "Size=5 Wait=false Travellers=1", 2, 6, 20},
};

// A `go` command, and its position.
typedef struct {
    const Position *position;
    Move moves[MAX_MOVES]; // the candidates
    int count;
    Limits limits;
} Question;

static int claims_checked, claims_too_hard;

static char output[1 << 16];
static size_t output_size;

static void keep_line(void *context, const char *line) {
    (void)context;
    if (output_size + strlen(line) + 2 > sizeof output)
        ck_abort_msg("the output is too long");
    output_size += (size_t)sprintf(output + output_size, "%s\n", line);
}

// Runs `go`, and returns what it wrote. The text is valid until the next call.
static char *output_of(const Question *question) {
    static Server *server;
    if (!server)
        server = server_new(engine_service, (ServerCallbacks){keep_line});
    Error error;
    output_size = 0;
    server->asked_at = now_ms();
    if (!go(server, question->position, &question->limits, &error))
        ck_abort_msg("%s", error.text);
    return output;
}

static void expect(const Question *question, Truth truth, const char *claim) {
    claims_checked += truth == YES;
    claims_too_hard += truth == TOO_HARD;
    if (truth == NO)
        ck_abort_msg("%s, agent %d, level %d, nodes %d, solve %d, %d candidates: %s",
                     fen_of(question->position), settings.agent, settings.level,
                     (int)question->limits.nodes, question->limits.solve, question->count, claim);
}

// Whether the mover, or else the opponent, wins within `plies` if the first of them is this move.
static Truth wins_after(const Question *question, Move move, bool mover, int plies) {
    Position child;
    position_play(&child, question->position, move);
    return wins_within(&child, position_side(question->position) ^ !mover, plies - 1);
}

static Truth all_lose(const Question *question, int plies) {
    Truth truth = YES;
    for (int i = 0; i < question->count && truth == YES; i++)
        truth = wins_after(question, question->moves[i], false, plies);
    return truth;
}

static void check_mate(const Question *question, Move move, int mate, const char *line) {
    expect(question, mate > 0 ? wins_after(question, move, true, mate) : all_lose(question, -mate),
           line);
}

#ifdef SCORED_BY_MARGIN
static int margin_after(const Question *question, Move move) {
    Position child;
    position_play(&child, question->position, move);
    return exact_margin(&child, position_side(question->position));
}

static void check_verdict(const Question *question, Move move, const char *verdict) {
    int best = -SCORE_INFINITE;
    for (int i = 0; i < question->count; i++)
        best = max(best, margin_after(question, question->moves[i]));
    char *right = text_format("%s margin %d", best > 0 ? "win" : best < 0 ? "loss" : "draw", best);
    expect(question, text_equal(verdict, right) && margin_after(question, move) == best, verdict);
    free(right);
}
#else
static void check_verdict(const Question *question, Move move, const char *verdict) {
    if (!text_equal(verdict, "draw")) {
        check_mate(question, move, text_equal(verdict, "win") ? LONGEST_GAME : -LONGEST_GAME,
                   verdict);
        return;
    }
    expect(question, wins_after(question, move, false, LONGEST_GAME) != YES, verdict);
    for (int i = 0; i < question->count; i++)
        expect(question, wins_after(question, question->moves[i], true, LONGEST_GAME) != YES,
               verdict);
}
#endif

// A textbook search that has finished a depth has seen every loss within it.
static void check_choice(const Question *question, Move move, const Info *last) {
#ifndef SCORED_BY_MARGIN
    if (settings.agent >= 1 && settings.agent <= TEXTBOOK_AGENTS && last->depth > 0 &&
        wins_after(question, move, false, (int)last->depth) == YES)
        expect(question, all_lose(question, LONGEST_GAME), "it plays a refuted move");
#endif
    bool is_candidate = false;
    for (int i = 0; i < question->count; i++)
        is_candidate |= question->moves[i] == move;
    expect(question, is_candidate, "its move is no candidate");
    expect(question, last->score_kind != SCORE_ABSENT, "its move has no score");
}

// Returns the nodes that were searched.
static int64_t check_game(const Question *question) {
    Info info = info_none();
    Move shown = NO_MOVE;
    const char *verdict = NULL;
    char *rest = output_of(question);
    for (char *line; (line = strsep(&rest, "\n"));) {
        Words words = words_split(line);
        if (text_after(line, "info string solved "))
            verdict = text_after(line, "info string solved ");
        if (text_after(line, "info depth")) {
            info = info_none();
            info_parse(words, DIALECT_UGI, &info);
            shown = move_parse(question->position, info.pv.at[0]);
            if (info.score_kind == SCORE_MATE)
                check_mate(question, shown, (int)info.score, line);
        }
        if (text_after(line, "bestmove"))
            expect(question, move_parse(question->position, words.at[1]) == shown, line);
        free(words.at);
    }
    check_choice(question, shown, &info);
    if (verdict)
        check_verdict(question, shown, verdict);
    return info.nodes;
}

// A one-player problem's verdict must be the one found with no limit, which the games' own suites
// hold against brute force.
static void check_problem(const Question *question, const char *right) {
    const char *verdict = strstr(output_of(question), "string solved ");
    if (verdict)
        expect(question, strncmp(verdict, right, strcspn(right, "\n") + 1) == 0, verdict);
}

static char *unlimited_verdict(Question question) {
    question.limits.solve = true;
    question.limits.nodes = NO_LIMIT;
    memory_clear(&settings.memory);
    return text_copy(must_exist(strstr(output_of(&question), "string solved ")));
}

static Question question_about(const Position *position, bool restricted, Random *random) {
    Question question = {position, .limits = limits_none()};
    question.count = position_moves(position, question.moves);
    if (!restricted)
        return question;
    int wanted = 1 + random_below(random, min(question.count, 3));
    for (int i = 0; i < wanted; i++) {
        bring_to_front(question.moves + i,
                       question.moves[i + random_below(random, question.count - i)]);
        words_append(&question.limits.searchmoves, move_text(position, question.moves[i]).text);
    }
    question.count = wanted;
    return question;
}

// A warm table is left by searches with other moves, limits and commands.
static void stop_at_every_count(const Position *position, int most_nodes, bool is_warm) {
    Random random = random_seeded(position_key(position));
    bool is_solo = GAME.is_solo && GAME.is_solo(position), was_cut = true;
    for (int nodes = 0; nodes <= most_nodes && was_cut; nodes++) {
        was_cut = is_solo || is_warm;
        for (int kind = 0; kind < (settings.level == FULL_STRENGTH ? 4 : 2); kind++) {
            Question question = question_about(position, kind % 2, &random);
            char *right = is_solo ? unlimited_verdict(question) : NULL;
            question.limits.solve = kind / 2;
            question.limits.nodes = nodes;
            if (!is_warm)
                memory_clear(&settings.memory);
            if (is_solo)
                check_problem(&question, right);
            else
                was_cut |= check_game(&question) >= nodes;
            words_clear(&question.limits.searchmoves);
            free(right);
        }
    }
}

static void check_position(const char *fen, int most_nodes) {
    char *text = text_format("fen %s", fen);
    const Position *position = position_of(text);
    free(text);
    for (settings.agent = 0; settings.agent < COMMON_AGENTS + (int)GAME.agent_count;
         settings.agent++)
        for (settings.level = settings.agent == 0 ? 1 : FULL_STRENGTH;
             settings.level <= FULL_STRENGTH; settings.level++) {
            stop_at_every_count(position, most_nodes, false);
            stop_at_every_count(position, most_nodes, true);
        }
}

static const char *late_fen(int plies_before_end, Random *random) {
    static Position line[LONGEST_GAME + 1];
    Move moves[MAX_MOVES];
    int length = 0;
    line[0] = *position_of("startpos");
    for (int count; length < LONGEST_GAME && (count = position_moves(&line[length], moves));
         length++)
        position_play(&line[length + 1], &line[length], moves[random_below(random, count)]);
    return fen_of(&line[max(length - plies_before_end, 0)]);
}

TEST(a_search_that_is_cut_short_claims_only_what_is_true) {
    Random random = random_seeded(1);
    set_option("Hash", "1");
    for (size_t i = 0; i < COUNT(CASES); i++)
        for (int game = 0; game < CASES[i].games && text_equal(CASES[i].game, GAME.name); game++) {
            set_options(CASES[i].options);
            brute_force_forget();
            check_position(CASES[i].fen ? CASES[i].fen
                                        : late_fen(CASES[i].plies_before_end, &random),
                           CASES[i].most_nodes);
        }
    if (claims_checked == 0) // a new game, with no cases of its own yet
        check_position(late_fen(4, &random), 30);
    ck_assert_int_gt(claims_checked, 100);
    ck_assert_int_le(claims_too_hard, claims_checked / 100);
}
