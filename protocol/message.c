#include "protocol/message.h"

#include <inttypes.h>
#include <math.h>

#include "protocol/base/text.h"

const char *const DIALECT_NAMES[2] = {"ugi", "uci"};
const char *const RESULT_NAMES[4] = {"p1win", "p2win", "draw", "none"};

// A numeric field of Limits or Info, and its name in each dialect.
typedef struct {
    const char *names[2];
    size_t offset;
    bool is_time;
} Field;

static const Field LIMIT_FIELDS[] = {
    {{"depth", "depth"}, offsetof(Limits, depth), false},
    {{"nodes", "nodes"}, offsetof(Limits, nodes), false},
    {{"movetime", "movetime"}, offsetof(Limits, movetime), true},
    {{"p1time", "wtime"}, offsetof(Limits, time[0]), true},
    {{"p2time", "btime"}, offsetof(Limits, time[1]), true},
    {{"p1inc", "winc"}, offsetof(Limits, increment[0]), true},
    {{"p2inc", "binc"}, offsetof(Limits, increment[1]), true},
    {{"movestogo", "movestogo"}, offsetof(Limits, movestogo), false},
    {{"mate", "mate"}, offsetof(Limits, mate), false},
    {{"perft", "perft"}, offsetof(Limits, perft), false},
    {{NULL, NULL}, 0, false},
};

static const Field INFO_FIELDS[] = {
    {{"depth", "depth"}, offsetof(Info, depth), false},
    {{"seldepth", "seldepth"}, offsetof(Info, seldepth), false},
    {{"multipv", "multipv"}, offsetof(Info, multipv), false},
    {{"nodes", "nodes"}, offsetof(Info, nodes), false},
    {{"time", "time"}, offsetof(Info, time), true},
    {{"hashfull", "hashfull"}, offsetof(Info, hashfull), false},
    {{NULL, NULL}, 0, false},
};

static const Field *field_find(const Field *field, const char *name) {
    for (; field->names[0]; field++)
        if (text_equal(name, field->names[0]) || text_equal(name, field->names[1]))
            return field;
    return NULL;
}

static int64_t *field_in(const void *message, const Field *field) {
    return (int64_t *)((const char *)message + field->offset);
}

static void write_number(FILE *out, const char *name, int64_t value) {
    if (value != NO_LIMIT)
        fprintf(out, " %s %" PRId64, name, value);
}

static void write_words(FILE *out, const char *name, Words words) {
    if (words.count > 0)
        fprintf(out, " %s", name);
    for (size_t i = 0; i < words.count; i++)
        fprintf(out, " %s", words.at[i]);
}

Limits limits_none(void) {
    Limits limits = {0};
    for (const Field *field = LIMIT_FIELDS; field->names[0]; field++)
        *field_in(&limits, field) = NO_LIMIT;
    return limits;
}

static bool *limit_flag(Limits *limits, const char *word) {
    return text_equal(word, "infinite") ? &limits->infinite
           : text_equal(word, "ponder") ? &limits->ponder
           : text_equal(word, "solve")  ? &limits->solve
                                        : NULL;
}

static bool is_limit(const char *word) {
    return text_equal(word, "target") || field_find(LIMIT_FIELDS, word);
}

static bool parse_limit(Words *words, const char *name, Limits *limits, Error *error) {
    if (text_equal(name, "target")) {
        limits->has_target = true;
        return parse_integer(words_take(words), name, INT16_MIN, INT16_MAX, &limits->target, error);
    }
    const Field *field = field_find(LIMIT_FIELDS, name);
    if (!field)
        return fail(error, "unknown limit '%.60s'", name);
    int64_t *value = field_in(limits, field), lowest = field->is_time ? INT64_MIN : 0;
    if (!parse_integer(words_take(words), name, lowest, INT64_MAX, value, error))
        return false;
    *value = max64(*value, 0); // a clock that has run out is still a clock
    return true;
}

static bool parse_searchmoves(Words *words, Limits *limits, Error *error) {
    limits->searchmoves = (Words){words->at, 0};
    while (words->count > 0 && !limit_flag(limits, words->at[0]) && !is_limit(words->at[0])) {
        words_take(words);
        limits->searchmoves.count++;
    }
    return limits->searchmoves.count > 0 || fail(error, "searchmoves needs a move");
}

bool limits_parse(Words words, Limits *limits, Words *skipped, Error *error) {
    *limits = limits_none();
    bool ok = true;
    for (const char *word; ok && (word = words_take(&words));) {
        bool *flag = limit_flag(limits, word);
        if (flag)
            *flag = true;
        else if (text_equal(word, "searchmoves"))
            ok = parse_searchmoves(&words, limits, error);
        else if (skipped && !is_limit(word))
            words_append(skipped, word);
        else
            ok = parse_limit(&words, word, limits, error);
    }
    return ok;
}

int64_t limits_depth(const Limits *limits) {
    if (limits->mate == NO_LIMIT)
        return limits->depth;
    int64_t plies = max64(2 * min64(limits->mate, INT32_MAX) - 1, 0);
    return limits->depth == NO_LIMIT ? plies : min64(limits->depth, plies);
}

void limits_write(FILE *out, const Limits *limits, Dialect dialect) {
    fprintf(out, "go%s%s%s", limits->solve ? " solve" : "", limits->ponder ? " ponder" : "",
            limits->infinite ? " infinite" : "");
    for (const Field *field = LIMIT_FIELDS; field->names[0]; field++)
        write_number(out, field->names[dialect], *field_in(limits, field));
    if (limits->has_target)
        fprintf(out, " target %" PRId64, limits->target);
    write_words(out, "searchmoves", limits->searchmoves);
}

Info info_none(void) {
    Info info = {0};
    for (const Field *field = INFO_FIELDS; field->names[0]; field++)
        *field_in(&info, field) = NO_LIMIT;
    return info;
}

static void write_score(FILE *out, const Info *info, Dialect dialect) {
    int64_t score = info->score;
    if (info->score_kind == SCORE_MATE && dialect == DIALECT_UCI)
        score = (score + (score > 0 ? 1 : -1)) / 2;
    if (info->score_kind != SCORE_ABSENT)
        fprintf(out, " score %s %" PRId64, info->score_kind == SCORE_MATE ? "mate" : "cp", score);
    if (info->bound != SCORE_AS_IS)
        fputs(info->bound == SCORE_AT_LEAST ? " lowerbound" : " upperbound", out);
}

void info_write(FILE *out, const Info *info, Dialect dialect) {
    fputs("info", out);
    write_number(out, "depth", info->depth);
    write_number(out, "seldepth", info->seldepth);
    write_number(out, "multipv", info->multipv);
    write_score(out, info, dialect);
    write_number(out, "nodes", info->nodes);
    write_number(out, "nps", min64(info->nodes, INT64_MAX / 1000) * 1000 / max64(info->time, 1));
    write_number(out, "time", info->time);
    write_number(out, "hashfull", info->hashfull);
    write_words(out, "pv", info->pv);
}

// As a course's program prints it: any number, with no unit.
static void parse_bare_score(Words *words, Info *info) {
    double score;
    if (words->count && parse_real(words->at[0], "score", -1e9, 1e9, &score, &(Error){0})) {
        info->score = llround(score);
        info->score_kind = SCORE_CP;
    }
}

static void parse_score(Words *words, Dialect dialect, Info *info) {
    Error ignored;
    bool mate = words_skip(words, "mate");
    if (!mate && !words_skip(words, "cp")) {
        parse_bare_score(words, info);
        return;
    }
    if (!parse_integer(words_take(words), "score", INT32_MIN, INT32_MAX, &info->score, &ignored))
        return;
    info->score_kind = mate ? SCORE_MATE : SCORE_CP;
    if (mate && dialect == DIALECT_UCI)
        info->score = 2 * info->score - (info->score > 0);
}

void info_parse(Words words, Dialect dialect, Info *info) {
    Error ignored;
    for (const char *word; (word = words_take(&words)) && !text_equal(word, "string");) {
        const Field *field = field_find(INFO_FIELDS, word);
        if (field) {
            parse_integer(words_take(&words), word, 0, INT64_MAX, field_in(info, field), &ignored);
        } else if (text_equal(word, "score")) {
            parse_score(&words, dialect, info);
        } else if (text_equal(word, "pv")) {
            info->pv = words;
            return;
        }
    }
}
