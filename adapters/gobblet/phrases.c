#include "adapters/gobblet/phrases.h"

#include <ctype.h>

// POSIX has no \b.
#define WORD(words) "(^|[^a-z0-9])(" words ")([^a-z0-9]|$)"
#define FIRST(words) "^[^a-z0-9]*(" words ")([^a-z0-9]|$)"
#define ALONE(words) "^[^a-z0-9]*(" words ")[^a-z0-9]*$"
#define THEN "[^a-z0-9]+"

// clang-format off
#define FILLER "((are|re|is|will|be|play|playing|have|as|the|player|assigned|go|move)" THEN ")*"
#define GIVES(colour, initial, number, place)                                                      \
    ALONE(initial "|player ?" number) "|"                                                          \
    ALONE("((start|welcome|game|new ?game|player)[^a-z]+)?" colour "( vs.*)?") "|"                 \
    FIRST("(colou?r|side|play|playing|assigned)" THEN FILLER colour) "|"                           \
    WORD("(you|youare|your" THEN "(colou?r|side))" THEN FILLER                                     \
         "(" colour "|player ?" number "|" place ")")

#define WINNER(colour, other)                                                                      \
    WORD(colour "[ _](has )?(wins?|won)|" other "[ _](has )?(loses|lost|forfeits)") "|"            \
    WORD("(winner|winner is|result)" THEN colour) "|"                                              \
    WORD("(over|end)" THEN colour "( ?$| rules| time| illegal| crash| resign)")

static const char *const TOLERANT[PHRASE_COUNT] = {
    [PHRASE_WHITE] = GIVES("white", "w", "1", "first"),
    [PHRASE_BLACK] = GIVES("black", "b", "2", "second"),
    [PHRASE_MOVE] = WORD("[1-6][1-4]{3}"),
    [PHRASE_PROMPT] = WORD("your[ _-]?(move|turn|go)|(enter|make|send|get)[ _-]?(a )?move") "|"
                      ALONE("(go|move|turn|play)( [0-9]+000)?"),
    [PHRASE_OVER] = WORD("game[ _-]?(is )?(over|end|ended)") "|" FIRST("over|end|result") "|"
                    WORD("wins?|won|winner|lose|loses|lost|loss|draw|drawn|tie|forfeits?"),
    [PHRASE_DONE] = ALONE("done|bye|goodbye|quit|exit") "|"
                    WORD("tournament[ _-]?(is |has )?(over|done|end|ended|finished|completed?)"),
    [PHRASE_ASKS_NAME] = ALONE("(team ?|nick)?name") "|name *\\?|"
                         WORD("(enter|send|what is)( [a-z]+){0,2} (nick)?name"),
    [PHRASE_REFUSED] = FIRST("illegal|invalid|bad move|rejected|error"),
    [PHRASE_EXPELLED] = FIRST("disqualified|you( [a-z]+){1,2} disqualified"),
};
// clang-format on

static const char *const EXACT[PHRASE_COUNT] = {[PHRASE_WHITE] = "^START WHITE ",
                                                [PHRASE_BLACK] = "^START BLACK ",
                                                [PHRASE_MOVE] = "^PLAYED [0-9]{4}$",
                                                [PHRASE_PROMPT] = "^GO ",
                                                [PHRASE_OVER] = "^OVER ",
                                                [PHRASE_DONE] = "^DONE$",
                                                [PHRASE_EXPELLED] = "^ERROR "};

static void pattern_free(Pattern *pattern) {
    if (pattern->is_compiled)
        regfree(&pattern->regex);
    pattern->is_compiled = false;
}

bool pattern_set(void *target, const char *text, const char *origin, Error *error) {
    (void)origin;
    Pattern *pattern = target;
    pattern_free(pattern);
    if (!*text)
        return fail(error, "a pattern cannot be empty");
    int problem = regcomp(&pattern->regex, text, REG_EXTENDED | REG_ICASE);
    char cause[100];
    if (problem)
        regerror(problem, &pattern->regex, cause, sizeof cause);
    pattern->is_compiled = problem == 0;
    return !problem || fail(error, "the pattern '%.200s': %s", text, cause);
}

static void fill_from(Phrases *phrases, const char *const texts[PHRASE_COUNT]) {
    Error never;
    for (int i = 0; i < PHRASE_COUNT; i++)
        if (!phrases->patterns[i].is_compiled && texts[i])
            pattern_set(&phrases->patterns[i], texts[i], "", &never);
}

void phrases_fill(Phrases *phrases) {
    fill_from(phrases, TOLERANT);
}

void phrases_for_own_manager(Phrases *phrases) {
    phrases_free(phrases);
    fill_from(phrases, EXACT);
}

void phrases_free(Phrases *phrases) {
    for (int i = 0; i < PHRASE_COUNT; i++)
        pattern_free(&phrases->patterns[i]);
}

static bool take_digits(const char *line, regmatch_t match, char move[MOVE_SIZE]) {
    int count = 0;
    for (const char *at = line + match.rm_so; at < line + match.rm_eo; at++)
        if (isdigit((unsigned char)*at) && ++count < MOVE_SIZE)
            move[count - 1] = *at;
    return count == MOVE_SIZE - 1;
}

Meaning phrases_read(const Phrases *phrases, const char *line) {
    Meaning meaning = {.side = NO_SIDE};
    bool *says = meaning.says;
    regmatch_t matches[PHRASE_COUNT];
    for (int i = 0; i < PHRASE_COUNT; i++)
        says[i] = phrases->patterns[i].is_compiled &&
                  regexec(&phrases->patterns[i].regex, line, 1, &matches[i], 0) == 0;
    says[PHRASE_MOVE] = says[PHRASE_MOVE] && take_digits(line, matches[PHRASE_MOVE], meaning.move);
    // In "You are Black, and White starts" ours comes first.
    if (says[PHRASE_WHITE] && says[PHRASE_BLACK])
        meaning.side = matches[PHRASE_BLACK].rm_eo < matches[PHRASE_WHITE].rm_eo;
    else if (says[PHRASE_WHITE] || says[PHRASE_BLACK])
        meaning.side = says[PHRASE_BLACK];
    return meaning;
}

static bool matches(const char *line, const char *text) {
    Pattern pattern = {0};
    Error never;
    bool found =
        pattern_set(&pattern, text, "", &never) && regexec(&pattern.regex, line, 0, NULL, 0) == 0;
    pattern_free(&pattern);
    return found;
}

Result phrases_result(const char *line, int side) {
    if (matches(line, WORD("draw|drawn|tie")))
        return RESULT_DRAW;
    if (matches(line, WINNER("white", "black")))
        return RESULT_P1_WIN;
    if (matches(line, WINNER("black", "white")))
        return RESULT_P2_WIN;
    if (side != NO_SIDE && matches(line, WORD("you[ _]?(have )?(win|won)") "|" ALONE("win|won")))
        return win_for(side);
    if (side != NO_SIDE &&
        matches(line, WORD("you[ _]?(have )?(lose|lost)") "|" ALONE("lose|lost|loss")))
        return win_for(!side);
    return RESULT_NONE;
}
