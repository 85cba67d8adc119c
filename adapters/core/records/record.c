#include "adapters/core/records/record.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/keymap.h"
#include "protocol/base/text.h"

const char *const REASON_NAMES[REASON_COUNT] = {"rules",    "time",         "illegal",
                                                "crash",    "memory",       "resign",
                                                "maxmoves", "adjudication", "credited"};
const char *const RESULT_SCORES[4] = {"1-0", "0-1", "1/2-1/2", "*"};
const char *const RANKING_NAMES[3] = {"points", "wins", "buchholz"};

static const char BOTH_LOSE[] = "bothlose";

const char *json_text_or(const json_t *object, const char *key, const char *otherwise) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : otherwise;
}

static bool required_text(const json_t *json, const char *key, const char **text, Error *error) {
    *text = json_text_or(json, key, NULL);
    return *text || fail(error, "the record has no text '%s'", key);
}

static bool required_count(const json_t *json, const char *key, int64_t *count, Error *error) {
    const json_t *value = json_object_get(json, key);
    double number = json_is_number(value) ? json_number_value(value) : -1;
    if (number < 0 || number > 1e15 || number != (double)(int64_t)number)
        return fail(error, "the record has no whole number '%s'", key);
    *count = (int64_t)number;
    return true;
}

static int64_t optional_count(const json_t *json, const char *key) {
    int64_t count = -1;
    if (json_object_get(json, key))
        required_count(json, key, &count, &(Error){0});
    return count;
}

static RecordedPlayer parse_entry(const json_t *json) {
    json_t *settings = json_object_get(json, "settings"); // older records have a hash there
    return (RecordedPlayer){json_is_object(settings) ? settings : NULL,
                            json_text_or(json, "content", ""), json_text_or(json, "id", ""),
                            json_text_or(json, "failure", ""),
                            (int)min64(max64(optional_count(json, "revision"), 0), INT32_MAX / 2)};
}

json_t *json_entry(const RecordedPlayer *entry) {
    const char *const texts[][2] = {
        {"content", entry->content}, {"id", entry->student}, {"failure", entry->failure}};
    json_t *json = json_object();
    if (json_object_size(entry->settings) > 0)
        json_object_set(json, "settings", entry->settings);
    for (size_t i = 0; i < COUNT(texts); i++)
        if (*texts[i][1])
            json_object_set_new(json, texts[i][0], json_text(texts[i][1]));
    if (entry->revision > 0)
        json_object_set_new(json, "revision", json_integer(entry->revision));
    return json;
}

uint64_t opening_hash(const char *start, Words moves) {
    uint64_t hash = hash_text(0, start);
    for (size_t i = 0; i < moves.count; i++)
        hash = hash_text(hash, moves.at[i]);
    return hash;
}

// A game that was not played has no count of opening moves, and no others.
static uint64_t recorded_opening(const json_t *json) {
    const json_t *moves = json_object_get(json, "moves");
    uint64_t hash = opening_hash(json_text_or(json, "start", ""), (Words){0});
    size_t count = (size_t)optional_count(json, "opening");
    for (size_t i = 0; i < count && i < json_array_size(moves); i++)
        hash = hash_text(hash, json_string_value(json_array_get(moves, i)));
    return hash;
}

bool record_parse(const json_t *json, Record *record, Error *error) {
    *record = (Record){.json = json};
    int64_t format;
    const char *result;
    if (!required_count(json, "format", &format, error))
        return false;
    if (format != RECORD_FORMAT)
        return fail(error, "the record has format %lld, and this version reads format %d",
                    (long long)format, RECORD_FORMAT);
    if (!required_text(json, "match", &record->match, error) ||
        !required_count(json, "index", &record->index, error) ||
        !required_text(json, "p1", &record->names[0], error) ||
        !required_text(json, "p2", &record->names[1], error) ||
        !required_text(json, "result", &result, error))
        return false;
    record->both_lost = text_equal(result, BOTH_LOSE);
    int outcome = record->both_lost ? RESULT_DRAW
                                    : names_choose(NAMES(RESULT_NAMES), result, "result", error);
    record->result = (Result)outcome;
    record->game = json_text_or(json, "game", "");
    record->detail = json_text_or(json, "detail", "");
    record->shard = json_text_or(json, "shard", "");
    record->opening = recorded_opening(json);
    record->is_paired = !json_is_false(json_object_get(json, "paired"));
    record->round = optional_count(json, "round");
    record->total = optional_count(json, "total");
    for (size_t side = 0; side < 2; side++)
        record->entries[side] = parse_entry(json_array_get(json_object_get(json, "players"), side));
    record->reason =
        (Reason)max(names_find(NAMES(REASON_NAMES), json_text_or(json, "reason", "")), 0);
    record->ranking =
        (Ranking)max(names_find(NAMES(RANKING_NAMES), json_text_or(json, "ranking", "")), 0);
    // Older records call it a draw when both entries failed their trials.
    record->both_lost |= outcome == RESULT_DRAW && *record->entries[0].failure;
    return outcome >= 0;
}

int record_half_points(const Record *record, int side) {
    if (record->result == RESULT_DRAW)
        return !record->both_lost;
    return record->result == win_for(side) ? 2 : 0;
}

const char *record_score(const Record *record) {
    return record->both_lost ? "0-0" : RESULT_SCORES[record->result];
}

json_t *record_new(const char *match, int64_t index, const char *game, const char *p1,
                   const char *p2) {
    return json_pack("{si ss sI so so so}", "format", RECORD_FORMAT, "match", match, "index",
                     (json_int_t)index, "game", json_text(game), "p1", json_text(p1), "p2",
                     json_text(p2));
}

void record_set_outcome(json_t *record, const char *start, Words moves, Result result,
                        Reason reason, const char *detail) {
    json_object_set_new(record, "start", json_text(start));
    json_object_set_new(record, "moves", json_words(moves));
    bool both_lose = result == RESULT_DRAW && is_forfeit(reason);
    json_object_set_new(record, "result",
                        json_string(both_lose ? BOTH_LOSE : RESULT_NAMES[result]));
    json_object_set_new(record, "reason", json_string(REASON_NAMES[reason]));
    if (*detail)
        json_object_set_new(record, "detail", json_text(detail));
}

char *record_format(const json_t *record) {
    char *json = must_exist(json_dumps(record, JSON_COMPACT | JSON_REAL_PRECISION(9)));
    char *line = text_format("%s\n", json);
    free(json);
    return line;
}

uint64_t record_identity(const Record *record) {
    uint64_t hash = hash_text(record_play_hash(record), record->match);
    const int64_t numbers[] = {record->index, record->result, record->reason};
    for (size_t i = 0; i < COUNT(numbers); i++)
        hash = hash_number(hash, (uint64_t)numbers[i]);
    for (int side = 0; side < 2; side++)
        hash = hash_text(hash_text(hash, record->entries[side].content),
                         record->entries[side].student);
    return hash;
}

uint64_t record_play_hash(const Record *record) {
    uint64_t hash = hash_text(hash_text(0, record->names[0]), record->names[1]);
    hash = hash_text(hash, json_text_or(record->json, "start", ""));
    const json_t *moves = json_object_get(record->json, "moves");
    for (size_t i = 0; i < json_array_size(moves); i++)
        hash = hash_text(hash, json_string_value(json_array_get(moves, i)));
    return hash;
}

json_t *json_text(const char *text) {
    char *printable = text_printable(text);
    json_t *string = json_string(printable);
    free(printable);
    return string;
}

json_t *json_words(Words words) {
    json_t *array = json_array();
    for (size_t i = 0; i < words.count; i++)
        json_array_append_new(array, json_text(words.at[i]));
    return array;
}

json_t *json_lines(const char *text) {
    json_t *array = json_array();
    char *copy = text_copy(text);
    for (char *rest = copy; rest && *rest;)
        json_array_append_new(array, json_text(strsep(&rest, "\n")));
    free(copy);
    return array;
}

json_t *json_pairs(const Pairs *pairs) {
    json_t *object = json_object();
    for (size_t i = 0; i < pairs->count; i++)
        json_object_set_new(object, pairs->at[i].name, json_text(pairs->at[i].value));
    return object;
}

Pairs pairs_of_json(json_t *object) {
    Pairs pairs = {0};
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *value = json_string_value(json_object_iter_value(at));
        pairs_add(&pairs, json_object_iter_key(at), value ? value : "?", "");
    }
    return pairs;
}

json_t *json_count(int64_t count) {
    return count == NO_LIMIT ? json_null() : json_integer(count);
}

json_t *json_score(const Info *info) {
    if (info->score_kind == SCORE_MATE)
        return json_sprintf("mate %lld", (long long)info->score);
    return info->score_kind == SCORE_CP ? json_integer(info->score) : json_null();
}
