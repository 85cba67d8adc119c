#include "adapters/core/game/position_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/game/line.h"
#include "adapters/core/records/game_format.h"
#include "protocol/base/text.h"

// A board may hold '#', so its own word is passed over.
static void cut_comment(Words *words) {
    for (size_t i = 0; i < words->count; i++) {
        char *hash = i > 0 ? strchr(words->at[i], '#') : NULL;
        if (hash) {
            *hash = '\0';
            words->count = i + (hash > words->at[i]);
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

static bool is_legal(const Referee *referee, const char *move) {
    return situation_legal(referee_situation(referee), move) != NULL;
}

// Such as `bm a2a1` or `c0 "a note"`: an opcode and its operands.
static bool is_epd_operation(const Referee *referee, Words words) {
    const char *end = words.at[0];
    while (isalpha((unsigned char)*end))
        end++;
    return words.count > 1 && (*words.at[1] == '"' || (!*end && !is_legal(referee, words.at[0])));
}

// The moves among the words that follow a fen. The others are a chess fen's counters, or EPD's.
static Words moves_after_fen(const Referee *referee, Words rest) {
    bool any_skipped = false;
    while (rest.count > 0 && !rest.at[0][strspn(rest.at[0], "-0123456789")] &&
           (any_skipped || !is_legal(referee, rest.at[0])))
        any_skipped = words_take(&rest);
    return rest.count > 0 && is_epd_operation(referee, rest) ? (Words){0} : rest;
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
    if (!has_board && !moves_follow && (is_legal(referee, head.at[0]) || head.count == 1))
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
    cut_comment(&words);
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
