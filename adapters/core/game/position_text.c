// A position as people write it on one line, such as a line of an opening file.
#include <stdlib.h>
#include <string.h>

#include "adapters/core/game/line.h"
#include "adapters/core/game/referee.h"
#include "adapters/core/records/game_format.h"
#include "protocol/base/text.h"

// The operations of EPD that have no quoted text, and our own `best`.
static bool is_opcode(const char *word) {
    static const char *const OPCODES[] = {"best", "best:", "bm",  "am",  "id",  "dm",   "ce",  "pv",
                                          "pm",   "sm",    "acd", "acn", "acs", "hmvc", "fmvn"};
    return names_find(NAMES(OPCODES), word) >= 0;
}

// Cuts a comment, or EPD's operations. A board may hold '#', so the first word is passed over.
static void cut_remarks(Words *words) {
    for (size_t i = 1; i < words->count; i++) {
        char *hash = strchr(words->at[i], '#');
        if (hash) {
            *hash = '\0';
            words->count = i + (hash > words->at[i]);
        } else if (is_opcode(words->at[i]) || (i + 1 < words->count && *words->at[i + 1] == '"')) {
            words->count = i;
        }
    }
}

// Starts from the fen as the referee spells it.
static bool set_start(Referee *referee, const char *fen, Error *error) {
    const Situation *situation = referee_situation(referee);
    return await(referee_set(referee, fen, (Words){0}), error) &&
           ((fen && text_equal(fen, situation->fen)) ||
            await(referee_set(referee, situation->fen, (Words){0}), error));
}

static bool set_fen(Referee *referee, Words fields, Error *error) {
    char *fen = words_join(fields);
    bool ok = set_start(referee, fen, error);
    free(fen);
    return ok;
}

static bool is_number(const char *word) {
    return !word[strspn(word, "0123456789")];
}

// Skips the last fields of a chess fen, `- - 0 1`. Where moves are numbers too, as in Kalah, only
// the dashes can mark two of them as counters.
static Words moves_after_fen(const Referee *referee, Words rest) {
    Words legal = referee_situation(referee)->legal;
    bool has_counters = legal.count == 0 || !is_number(legal.at[0]);
    while (words_skip(&rest, "-"))
        has_counters = true;
    for (int i = 0; has_counters && i < 2 && rest.count > 0 && is_number(rest.at[0]); i++)
        words_take(&rest);
    return rest;
}

// A move that has the name of a rule, as `swap` has, is legal only under that rule.
static bool explain_illegal(const Referee *referee, const char *move, Error *error) {
    Words rules = referee_situation(referee)->rules;
    int rule = names_find(NAMES_OF(rules.at, rules.count), move);
    return rule >= 0 && fail(error, "%s; set -rules %s=true", error->text, rules.at[rule]);
}

static bool play_all(Referee *referee, Words moves, Error *error) {
    for (size_t i = 0; i < moves.count; i++)
        if (!await(referee_play(referee, moves.at[i]), error))
            return explain_illegal(referee, moves.at[i], error);
    return true;
}

// A fen has as many fields as the one that the referee now holds.
static bool set_fen_and_moves(Referee *referee, Words words, Error *error) {
    Words model = words_split(referee_situation(referee)->fen);
    Words fields = {words.at, model.count};
    free(model.at);
    if (words.count <= fields.count || !set_fen(referee, fields, error))
        return set_fen(referee, words, error);
    Words rest = {words.at + fields.count, words.count - fields.count};
    return play_all(referee, moves_after_fen(referee, rest), error);
}

// Sets what comes before the word `moves`, when the referee is at the start position.
static bool set_head(Referee *referee, Words head, bool is_fen, bool moves_follow, Error *error) {
    if (head.count == 0)
        return true;
    bool has_board = is_fen || strchr(head.at[0], '/');
    if (!has_board && !moves_follow &&
        (situation_legal(referee_situation(referee), head.at[0]) || head.count == 1))
        return play_all(referee, head, error);
    if (set_fen_and_moves(referee, head, error))
        return true;
    return !has_board && fail(error,
                              "'%.40s' is neither a legal move nor a board; write moves with "
                              "blanks between them, and no numbers or commas",
                              head.at[0]);
}

// Most lines start with a fen just as the referee spells it, which takes only one ruling.
static bool set_exact_fen(Referee *referee, Words head) {
    char *fen = words_join(head);
    bool ok = strchr(fen, '/') && await(referee_set(referee, fen, (Words){0}), &(Error){0}) &&
              text_equal(fen, referee_situation(referee)->fen);
    free(fen);
    return ok;
}

static bool set_from_words(Referee *referee, const char *start, Words words, Error *error) {
    words_skip(&words, "position");
    bool is_fen = words_skip(&words, "fen");
    words_skip(&words, "startpos");
    cut_remarks(&words);
    Words head = words_take_until(&words, "moves");
    bool moves_follow = words_skip(&words, "moves");
    bool ok =
        set_exact_fen(referee, head) ||
        (set_start(referee, start, error) && set_head(referee, head, is_fen, moves_follow, error));
    return ok && play_all(referee, words, error);
}

static bool set_from_text(Referee *referee, const char *start, const char *text, Error *error) {
    char *line = must_exist(strndup(text, strcspn(text, ";")));
    Words words = words_split(line);
    bool ok = set_from_words(referee, start, words, error);
    free(words.at);
    free(line);
    return ok;
}

static bool set_from_record(Referee *referee, const char *game, const char *start,
                            const json_t *record, Error *error) {
    GameLine line;
    bool ok = line_read(&line, record, (Words){0}, error) &&
              (!game || text_same_name(line.game, game) ||
               fail(error, "this is a game of %s", line.game)) &&
              set_start(referee, line.start ? line.start : start, error) &&
              play_all(referee, line.moves, error);
    line_free(&line);
    return ok;
}

// A format does not know `start`, so moves that it refuses may still be legal from there.
bool position_from_text(Referee *referee, const char *game, const char *start, const char *text,
                        Error *error) {
    json_t *record;
    if (!game_format_read_line(text, game, &record, error))
        return set_from_text(referee, start, text, &(Error){0});
    bool ok = record ? set_from_record(referee, game, start, record, error)
                     : set_from_text(referee, start, text, error);
    json_decref(record);
    return ok;
}
