#include "adapters/commands/grade/kinds/diagnosis.h"

#include <math.h>
#include <stdlib.h>

#include "protocol/base/text.h"

// A pattern is named only if random failures would show it less often than this. Many failures
// that agree are a hint even if most cases have that pattern.
static const double CHANCE_FOR_FEW = 0.05, CHANCE_FOR_MANY = 0.25, FAR_LESS_LIKELY = 0.02;

enum { MANY_FAILURES = 4 };

typedef struct {
    double log_chance;
    char *cause;
} Suspect;

void failures_add(Failures *failures, const Case *item, const char *move,
                  const Refutation *refutation) {
    bool is_first = failures->count++ == 0;
    failures->fewest_plies = min(refutation->plies, is_first ? 99 : failures->fewest_plies);
    failures->common_themes = refutation->themes & (is_first ? ~0U : failures->common_themes);
    Words legal = item->situation.legal;
    int first_right = (int)legal.count, wrong = (int)(legal.count - item->right.count);
    for (size_t i = 0; i < item->right.count; i++)
        first_right = min(first_right, words_index(legal, item->right.at[i]));
    failures->later_moves += words_index(legal, move) > first_right;
    failures->log_chance_late += log(fmax(wrong - first_right, 1) / wrong);
}

// Takes over the text.
static void suspect(Suspect *likeliest, double log_chance, char *cause) {
    bool is_likelier = log_chance < likeliest->log_chance;
    free(is_likelier ? likeliest->cause : cause);
    if (is_likelier)
        *likeliest = (Suspect){log_chance, cause};
}

// The chance that all the failures fall among the cases with these plies and themes.
static double log_chance_within(const Failures *failures, const Cases *asked, int plies,
                                unsigned themes) {
    double within = 1; // a failure may need less than its case does
    for (const Case *item = asked->at; item < asked->at + asked->count; item++)
        within += item->plies >= plies && (item->themes & themes) == themes;
    return failures->count * log(within / (double)(asked->count + 1));
}

// Long lines tend to have some themes, so a search that is too shallow stays a suspect beside one.
char *diagnose(const Failures *failures, const Exam *exam, size_t asked) {
    const Cases cases = {exam->cases.at, asked};
    const GradeHooks *hooks = exam->hooks;
    Suspect likeliest = {log(failures->count < MANY_FAILURES ? CHANCE_FOR_FEW : CHANCE_FOR_MANY)};
    int seen = failures->fewest_plies - 1;
    Error shallow, or_shallow = {""};
    error_set(&shallow, "it sees %d %s, not %lld", seen, seen == 1 ? "ply" : "plies",
              (long long)exam->test->depth);
    if (seen >= 2)
        error_set(&or_shallow, ". Or else %s", shallow.text);
    double log_chance_shallow = log_chance_within(failures, &cases, seen + 1, 0);
    suspect(&likeliest, log_chance_shallow,
            text_format("%s: every failure takes more. Check how it counts depth, and that it "
                        "prunes nothing that matters",
                        shallow.text));
    for (size_t i = 0; i < hooks->theme_count; i++) {
        double log_chance = log_chance_within(failures, &cases, 0, 1U << i);
        bool is_sure = log_chance < log_chance_shallow + log(FAR_LESS_LIKELY);
        if (failures->common_themes >> i & 1)
            suspect(&likeliest, log_chance,
                    text_format("every failure needs %s%s", hooks->themes[i].cause,
                                is_sure ? "" : or_shallow.text));
    }
    if (failures->later_moves == failures->count)
        suspect(&likeliest, failures->log_chance_late,
                text_copy("every wrong move comes after a right one. A move that was cut off can "
                          "return the same value as the best, so the root must compare with >, "
                          "not >="));
    if (likeliest.cause || failures->count < MANY_FAILURES)
        return likeliest.cause;
    return text_format(
        "no rule of the game stands out. Check the value of a finished game, the "
        "window and sign of each recursive call, and the tests that prune and that choose%s%s",
        seen > 0 ? ". Or else " : "", seen > 0 ? shallow.text : "");
}
