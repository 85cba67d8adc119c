#include "adapters/commands/grade/exam.h"

#include <event2/event.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/cli/flags.h"
#include "adapters/core/game/terminal_board.h"

static void add_rule(Pairs *rules, const char *rule) {
    add_pair(rules, rule, "", &(Error){0});
}

static bool has_rule(const Pairs *rules, const char *rule) {
    Pairs wanted = {0};
    add_rule(&wanted, rule);
    const char *value = rule ? pairs_get(rules, wanted.at[0].name) : NULL;
    bool has = value && text_same_name(value, wanted.at[0].value);
    pairs_clear(&wanted);
    return has;
}

static void settle_rules(Exam *exam) {
    const GradeHooks *hooks = exam->hooks;
    Pairs given = {0};
    pairs_set_all(&given, &exam->setup->rules);
    pairs_set_all(&given, &exam->test->rules);
    add_rule(&given, exam->test->kind == TEST_OPTIMAL ? hooks->solo_rule : NULL);
    add_rule(&given, exam->test->kind == TEST_SEARCH ? hooks->search_rule : NULL);
    exam->is_solo = has_rule(&given, hooks->solo_rule);
    add_rule(&exam->rules, exam->is_solo ? hooks->solo_size : NULL);
    pairs_set_all(&exam->rules, &given);
    pairs_clear(&given);
}

bool exam_init(Exam *exam, const ExamSetup *setup, const RubricTest *test, Error *error) {
    *exam = (Exam){setup, test, grade_hooks(setup->game), .base = loop_new()};
    settle_rules(exam);
    pairs_set_all(&exam->engine_options, &exam->rules);
    exam->referee = referee_new(exam->base, setup->referee, &exam->rules);
    exam->engine = engine_new(&(EngineSetup){setup->referee, .defaults = &exam->engine_options,
                                             .label = "prover", .base = exam->base});
    if (test->kind == TEST_OPTIMAL && !exam->is_solo)
        return fail(error, "%s has no problem for one player", setup->game);
    if ((test->kind == TEST_SEARCH || test->kind == TEST_BEATS) && exam->is_solo)
        return fail(error, "it needs a game for two, but has the rule %s", exam->hooks->solo_rule);
    return test->kind == TEST_MANUAL || await(referee_set(exam->referee, NULL, (Words){0}), error);
}

void exam_free(Exam *exam) {
    if (!exam->base)
        return;
    referee_free(exam->referee);
    engine_free(exam->engine);
    event_base_free(exam->base);
    cases_free(&exam->cases);
    player_free(&exam->opponent);
    pairs_clear(&exam->rules);
    pairs_clear(&exam->engine_options);
}

bool exam_check_case(const Exam *exam, size_t count, Error *error) {
    return exam->setup->only_case <= (int64_t)count || fail(error, "it has only %zu cases", count);
}

void exam_draw(const Exam *exam, FILE *out, const char *fen) {
    const Situation *situation = referee_situation(exam->referee);
    referee_want_drawings(exam->referee);
    if (!await(referee_set(exam->referee, fen, (Words){0}), &(Error){0}))
        return;
    board_draw(out, exam->setup->game, situation);
    if (!exam->is_solo)
        fprintf(out, "%s to move.\n", situation->sides.at[situation->side]);
}
